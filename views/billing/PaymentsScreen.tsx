import { Crown } from 'lucide-react';
import type { ReactElement } from 'react';
import { cancelSubscription, loadSubscriptions } from '#actors/billing/calls.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { isEarner, isPremium } from '#protocol/billing/rules.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Cards } from './Cards.tsx';
import { formatDollars } from './dollars.ts';
import { nameOfGoods } from './names.ts';
import { Receipts } from './Receipts.tsx';
import { t } from './texts.ts';
import { useLobbyEvent } from '../shell/useLive.ts';

function Membership(): ReactElement {
  const app = useApp();
  const { user } = useIdentity();
  const list = useResource(loadSubscriptions);
  useLobbyEvent(billingEvents.payment, list.reload);
  const cancel = useAction(cancelSubscription, list.reload);
  const upgrade = !isEarner(user) && (
    <Button variant="secondary" icon={Crown} onClick={() => app.openModal({ name: 'upgrade' })}>
      {t(isPremium(user.membership) ? 'membership.change' : 'membership.see')}
    </Button>
  );

  return (
    <Section title={t('membership.section')} action={upgrade}>
      <Loaded resource={list}>
        {({ subscriptions }) =>
          subscriptions.length === 0 ? (
            <p className="text-sm text-muted">{t('membership.none')}</p>
          ) : (
            subscriptions.map(({ id, membership, amount, paid_until, renews }) => (
              <div key={id} className="flex flex-wrap items-center justify-between gap-3">
                <p className="font-semibold">
                  {nameOfGoods({ membership, tokens: 0 })}
                  <span className="block text-sm font-normal text-muted">
                    {t(renews ? 'membership.renews' : 'membership.ends', {
                      date: formatDate(paid_until, { dateStyle: 'long' }),
                      price: formatDollars(amount),
                    })}
                  </span>
                </p>
                {renews && (
                  <Button
                    variant="secondary"
                    busy={cancel.isBusy}
                    onClick={() => cancel.run({ params: { id } })}
                  >
                    {t('membership.cancel')}
                  </Button>
                )}
              </div>
            ))
          )
        }
      </Loaded>
      {cancel.errorText && <Notice tone="error">{cancel.errorText}</Notice>}
    </Section>
  );
}

export default function PaymentsScreen(): ReactElement {
  return (
    <>
      <Membership />
      <Section title={t('cards.title')} description={t('cards.text')}>
        <Cards />
      </Section>
      <Receipts />
    </>
  );
}

import type { ReactElement } from 'react';
import { stopReUp } from '#actors/billing/calls.ts';
import { isEarner } from '#protocol/billing/rules.ts';
import type { Spending } from '#protocol/billing/spending-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { Button } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { formatDollars } from '../dollars.ts';
import { Break, DailyLimit } from './Limits.tsx';
import { PostPay } from './PostPay.tsx';
import { t } from './texts.ts';
import { useSpending } from './useSpending.ts';

function ReUp({
  reUp: { state, plan },
  reload,
}: {
  reUp: Spending['reUp'];
  reload: () => void;
}): ReactElement {
  const app = useApp();
  const stop = useAction(stopReUp, reload);
  const action = (
    <>
      <Button variant="secondary" onClick={() => app.openModal({ name: 'autoReUp' })}>
        {t(plan ? (state === 'paused' ? 'reUp.resume' : 'reUp.change') : 'reUp.start')}
      </Button>
      {plan && (
        <Button variant="secondary" busy={stop.isBusy} onClick={() => stop.run({})}>
          {t('reUp.stop')}
        </Button>
      )}
    </>
  );
  return (
    <Section title={t('reUp.title')} description={t('reUp.text')} action={action}>
      {plan && (
        <Notice tone={state === 'paused' ? 'warning' : 'success'}>
          {t(state === 'paused' ? 'reUp.paused' : 'reUp.plan', {
            ...plan,
            price: formatDollars(plan.amount),
          })}{' '}
          {state === 'resting' && t('reUp.resting')}
        </Notice>
      )}
      {stop.errorText && <Notice tone="error">{stop.errorText}</Notice>}
    </Section>
  );
}

export default function SpendingScreen(): ReactElement {
  const spending = useSpending();
  const mayBuy = !isEarner(useIdentity().user);
  const { reload } = spending;
  return (
    <Loaded resource={spending}>
      {({ limits, postpay, reUp }) => (
        <>
          <DailyLimit {...{ limits, reload }} />
          {(mayBuy || reUp.plan) && <ReUp {...{ reUp, reload }} />}
          {((mayBuy && postpay.isOffered) || postpay.state !== 'off') && (
            <PostPay {...{ postpay, reload }} />
          )}
          <Break {...{ limits, reload }} />
        </>
      )}
    </Loaded>
  );
}

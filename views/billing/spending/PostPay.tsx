import { useState, type ReactElement } from 'react';
import { settlePostPay, startPostPay, stopPostPay } from '#actors/billing/calls.ts';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { SMALLEST_CHARGE_TOKENS, TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import type { Spending } from '#protocol/billing/spending-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { Cards } from '../Cards.tsx';
import { formatDollars } from '../dollars.ts';
import { t } from './texts.ts';

interface PostPayProps {
  postpay: Spending['postpay'];
  reload: () => void;
}

/** What is owed, and the button that pays it. */
export function Owed({ postpay: { owed, cap, state }, reload }: PostPayProps): ReactElement {
  const settle = useAction(settlePostPay, reload);
  const price = formatDollars(owed);
  return (
    <>
      {state === 'failed' && <Notice tone="error">{t('postPay.failed')}</Notice>}
      <div className="flex flex-wrap items-center justify-between gap-3 rounded-control bg-soft p-3">
        <p className="text-sm">
          <span className="block font-display text-2xl font-bold tabular-nums">{price}</span>
          {t('postPay.owed', { cap: formatDollars(cap) })}
        </p>
        {(owed > 0 || state === 'failed') && (
          <Button busy={settle.isBusy || state === 'charging'} onClick={() => settle.run({})}>
            {t('postPay.settle', {
              price: formatDollars(
                owed && Math.max(owed, SMALLEST_CHARGE_TOKENS / TOKENS_PER_DOLLAR),
              ),
            })}
          </Button>
        )}
      </div>
      {settle.errorText && <Notice tone="error">{settle.errorText}</Notice>}
    </>
  );
}

function OptInDialog({
  cap,
  onDone,
  onClose,
}: {
  cap: number;
  onDone: () => void;
  onClose: () => void;
}): ReactElement {
  const start = useAction(startPostPay, onDone);
  const lacksCard = billingRefusals.verification_required.is(start.error);
  return (
    <ConfirmDialog
      title={t('postPay.start')}
      description={t('postPay.needsCard')}
      confirmLabel={t('postPay.agree')}
      busy={start.isBusy}
      error={lacksCard ? t('postPay.verifyFirst') : start.errorText}
      onConfirm={() => start.run({ body: { consent: true } })}
      onClose={onClose}
      size="md"
    >
      <Cards />
      <Checkbox required label={t('postPay.consent', { cap: formatDollars(cap) })} />
    </ConfirmDialog>
  );
}

export function PostPay({ postpay, reload }: PostPayProps): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const stop = useAction(stopPostPay, reload);
  const { isOn, state, cap } = postpay;
  const action = isOn ? (
    <>
      <Badge tone="success">{t('on')}</Badge>
      <Button variant="secondary" busy={stop.isBusy} onClick={() => stop.run({})}>
        {t('postPay.stop')}
      </Button>
    </>
  ) : (
    state === 'off' && (
      <Button variant="secondary" onClick={() => setAsking(true)}>
        {t('postPay.start')}
      </Button>
    )
  );
  return (
    <Section
      title={t('postPay.title')}
      description={t('postPay.text', { cap: formatDollars(cap) })}
      action={action}
    >
      {state !== 'off' && <Owed {...{ postpay, reload }} />}
      {state === 'failed' && <Cards />}
      {stop.errorText && <Notice tone="error">{stop.errorText}</Notice>}
      {isAsking && (
        <OptInDialog
          cap={cap}
          onClose={() => setAsking(false)}
          onDone={() => {
            setAsking(false);
            reload();
          }}
        />
      )}
    </Section>
  );
}

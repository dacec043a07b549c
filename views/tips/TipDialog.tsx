import { useSelector } from '@xstate/react';
import type { ReactElement, SyntheticEvent } from 'react';
import type { ActorRefFrom } from 'xstate';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import type { TipDraft, tipMachine } from '#machines/tips/tip.machine.ts';
import { isTipAmount, MAX_TIP_TOKENS, TIP_COMMENT_LENGTH } from '#protocol/tips/rules.ts';
import { BalanceLine } from '../billing/BalanceLine.tsx';
import { Choice } from '../billing/Choice.tsx';
import { useBalance } from '../billing/useBalance.ts';
import { describeFailure } from '../locales/failure.ts';
import { formatNumber } from '../locales/format.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { TextField } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

const PRESETS = [5, 10, 25, 50, 100, 500];

interface TipDialogProps {
  tip: ActorRefFrom<typeof tipMachine>;
  displayName: string;
}

export function TipDialog({ tip, displayName }: TipDialogProps): ReactElement {
  const snapshot = useSelector(tip, (current) => current);
  const { recipient, amount, comment, option, error } = snapshot.context;
  const shortfall = amount - useBalance();
  const mayBuy = useIdentity().user.type !== 'model';
  const isValid = isTipAmount(amount);
  const isUnsure = snapshot.hasTag('unsure');
  const canEdit = snapshot.can({ type: 'tip.edit', draft: {} });
  const edit = (draft: Partial<TipDraft>): void => tip.send({ type: 'tip.edit', draft });

  function confirm(event: SyntheticEvent): void {
    event.preventDefault();
    tip.send({ type: 'tip.confirm', key: newIdempotencyKey() });
  }

  return (
    <Dialog
      title={t('title', { recipient: displayName })}
      description={`@${recipient}`}
      onClose={() => tip.send({ type: 'tip.close' })}
    >
      <form
        noValidate
        onSubmit={confirm}
        className="flex flex-col gap-4 sideways:grid sideways:grid-cols-2 sideways:gap-y-3"
      >
        {option && (
          <p className="col-span-full rounded-control bg-accent-soft p-3 font-semibold wrap-anywhere">
            {option.label}
          </p>
        )}
        <div
          hidden={Boolean(option?.price)}
          role="radiogroup"
          aria-label={t('presets')}
          className="col-span-full grid grid-cols-3 gap-2 sideways:grid-cols-6"
        >
          {PRESETS.map((preset) => (
            <Choice
              key={preset}
              name="preset"
              checked={amount === preset}
              onChoose={() => edit({ amount: preset })}
              className="justify-center sideways:px-0"
            >
              <TokenAmount amount={preset} />
            </Choice>
          ))}
        </div>
        <TextField
          label={t('amount')}
          type="number"
          inputMode="numeric"
          min={1}
          max={MAX_TIP_TOKENS}
          readOnly={!canEdit || Boolean(option?.price)}
          value={Number.isNaN(amount) ? '' : amount}
          error={isValid ? undefined : t('amountInvalid', { max: formatNumber(MAX_TIP_TOKENS) })}
          onChange={({ target }) => edit({ amount: target.valueAsNumber })}
        />
        <TextField
          label={t('comment')}
          hint={t('commentHint')}
          autoComplete="off"
          enterKeyHint="send"
          maxLength={TIP_COMMENT_LENGTH}
          readOnly={!canEdit}
          value={comment}
          onChange={({ target }) => edit({ comment: target.value })}
        />
        {isUnsure && (
          <Notice className="col-span-full" tone="warning" title={t('unsureTitle')}>
            {t('unsure')}
          </Notice>
        )}
        {!isUnsure && error !== undefined && (
          <Notice className="col-span-full" tone="error">
            {describeFailure(error)}
          </Notice>
        )}
        {canEdit && isValid && shortfall > 0 && (
          <Notice className="col-span-full">
            {t(mayBuy ? 'short' : 'shortModel', { count: shortfall })}
          </Notice>
        )}
        <BalanceLine />
        <Button type="submit" size="lg" busy={snapshot.hasTag('busy')} disabled={!isValid}>
          {isUnsure ? t('retry') : isValid ? t('sendAmount', { count: amount }) : t('send')}
        </Button>
      </form>
    </Dialog>
  );
}

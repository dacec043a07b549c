import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { join } from '#actors/fanclubs/calls.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { ClubPage } from '#protocol/fanclubs/routes.ts';
import type { FanLevel } from '#protocol/fanclubs/rules.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

interface JoinDialogProps {
  page: ClubPage;
  level: FanLevel;
  onChange: () => void;
  onClose: () => void;
}

export function JoinDialog({ page, level, onChange, onClose }: JoinDialogProps): ReactElement {
  const { toast } = useApp();
  const { model, club, membership, dueNow } = page;
  const [due, monthly] = [dueNow[level] ?? 0, club.prices[level]];
  const pay = useAction(join, () => {
    toast({ appearance: 'success', text: t('join.done') });
    onChange();
    onClose();
  });
  const showNewPrice = useEffectEvent(onChange);
  useEffect(() => {
    if (spendRefusals.price_changed.is(pay.error)) showNewPrice();
  }, [pay.error]);

  return (
    <ConfirmDialog
      title={t(membership ? 'join.upgrade' : 'join.button', { level: t(`levels.${level}`) })}
      description={membership ? t('join.prorated') : t('title', { name: model.displayName })}
      confirmLabel={t('join.confirm', { tokens: due })}
      busy={pay.isBusy}
      error={pay.errorText}
      onClose={onClose}
      onConfirm={({ isListed }) =>
        pay.run({
          ...{ username: model.username, level, consent: true, isListed: isListed === 'on' },
          ...{ expected_price: due, expected_monthly_price: monthly },
        })
      }
    >
      <dl className="grid grid-cols-[1fr_auto] gap-2 rounded-control bg-soft p-3 text-sm">
        <dt>{t('join.now')}</dt>
        <dd className="text-right">
          <TokenAmount amount={due} />
        </dd>
        <dt>{t('join.monthly')}</dt>
        <dd className="text-right">
          <TokenAmount amount={monthly} />
        </dd>
      </dl>
      {/* A new price needs a new tick. */}
      <Checkbox key={monthly} required label={t('join.consent', { tokens: monthly })} />
      {club.showsFans && (
        <Checkbox name="isListed" defaultChecked={membership?.isListed} label={t('join.listed')} />
      )}
    </ConfirmDialog>
  );
}

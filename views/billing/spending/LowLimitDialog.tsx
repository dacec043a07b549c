import type { ReactElement } from 'react';
import { loadDailyLimit } from '#actors/billing/calls.ts';
import type { ModalProps } from '../../shell/Modals.tsx';
import { useResource } from '../../shell/useResource.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { formatDollars } from '../dollars.ts';
import { t } from './texts.ts';

export function LeftToday(): ReactElement {
  return (
    <Loaded resource={useResource(loadDailyLimit)}>
      {({ avail }) => (
        <p className="rounded-control bg-soft p-3 text-sm">
          <span className="block font-display text-2xl font-bold tabular-nums">
            {formatDollars(avail)}
          </span>
          {t('low.left')}
        </p>
      )}
    </Loaded>
  );
}

export default function LowLimitDialog({ onClose }: ModalProps<'dailyLowLimit'>): ReactElement {
  const footer = (
    <>
      {/* In a tab of its own, as leaving the room would end a show. */}
      <a href="/account/spending" target="_blank" className={buttonClass({ variant: 'secondary' })}>
        {t('low.settings')}
      </a>
      <Button onClick={onClose}>{t('low.ok')}</Button>
    </>
  );
  return (
    <Dialog title={t('low.title')} description={t('low.text')} {...{ footer, onClose }}>
      <LeftToday />
    </Dialog>
  );
}

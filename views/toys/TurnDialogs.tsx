import { useState, type ReactElement } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { canRequestPrivate } from '#protocol/shows/rules.ts';
import type { ToyStatus } from '#protocol/toys/records.ts';
import type { TurnTerms } from '#protocol/toys/rules.ts';
import { formatNumber, formatPercent } from '../locales/format.ts';
import { Lines } from '../shows/parts.tsx';
import { PayDialog } from '../shows/PayDialog.tsx';
import { t as showsText } from '../shows/texts.ts';
import { useShow } from '../shows/useShows.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

interface TurnDialogProps {
  room: RoomRecord;
  toy: ToyStatus;
  /** For a minute. */
  price: number;
  ahead: number;
  busy: boolean;
  error: unknown;
  onConfirm: (terms: TurnTerms) => void;
  onClose: () => void;
}

export function TurnDialog({
  room,
  toy,
  price,
  ahead,
  onConfirm,
  ...dialog
}: TurnDialogProps): ReactElement {
  const [minutes, setMinutes] = useState(1);
  const lengths = Array.from({ length: toy.control?.maxMinutes ?? 1 }, (_, index) => index + 1);
  return (
    <PayDialog
      {...dialog}
      title={t('turn.title', { name: room.user.displayName })}
      description={price > 0 ? t('turn.about') : t('turn.included')}
      confirmLabel={t(ahead > 0 ? 'turn.confirm' : 'turn.take')}
      needTokens={minutes * price}
      onConfirm={() => onConfirm({ minutes, pricePerMinute: price })}
    >
      <SelectField
        label={t('turn.length')}
        value={minutes}
        onChange={({ target }) => setMinutes(Number(target.value))}
      >
        {lengths.map((count) => (
          <option key={count} value={count}>
            {t('turn.minutes', { count })}
          </option>
        ))}
      </SelectField>
      <Lines
        lines={[
          price > 0 && [t('turn.price'), <TokenAmount amount={minutes * price} />],
          ahead > 0 && [t('turn.ahead'), formatNumber(ahead)],
          [t('turn.limit'), formatPercent(toy.maxStrength)],
        ]}
      />
      {toy.isSimulated && <Notice tone="warning">{t('simulatedAbout')}</Notice>}
    </PayDialog>
  );
}

export function InPrivateDialog({
  room,
  onClose,
}: Pick<TurnDialogProps, 'room' | 'onClose'>): ReactElement {
  const [, send] = useShow('private');
  const isOffered = canRequestPrivate(room);
  return (
    <ConfirmDialog
      title={t('inPrivate.title')}
      description={t('inPrivate.about', { name: room.user.displayName })}
      confirmLabel={showsText('private.start')}
      disabled={!isOffered}
      onConfirm={() => {
        onClose();
        send({ type: 'private.open' });
      }}
      onClose={onClose}
    >
      {!isOffered && <Notice>{t('inPrivate.unavailable')}</Notice>}
    </ConfirmDialog>
  );
}

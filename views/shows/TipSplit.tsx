import { Split } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { MAX_PRICE, SPLITTERS } from '#protocol/shows/prices.ts';
import { canJoinSplit, canStartSplit, SPLIT_MINUTES } from '#protocol/shows/rules.ts';
import { useIsShutOut } from '../room/useRoom.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Bar, Lines } from './parts.tsx';
import { PayDialog } from './PayDialog.tsx';
import { t } from './texts.ts';
import { useShow } from './useShows.ts';

const FIELDS = [
  { name: 'split_amount', min: 1, max: MAX_PRICE },
  { name: 'target_splitters', ...SPLITTERS },
] as const;

export function SplitButton({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('tipSplit');
  if (useIsShutOut() || !snapshot || !canStartSplit(room)) return null;
  return (
    <Button
      icon={Split}
      size="sm"
      variant="secondary"
      aria-haspopup="dialog"
      onClick={() => send({ type: 'split.open' })}
    >
      {t('split.start')}
    </Button>
  );
}

function OpenDialog({ room }: { room: RoomRecord }): ReactElement {
  const [snapshot, send] = useShow('tipSplit');
  // What was open when the dialog was. Another's split that begins meanwhile is not joined unseen.
  const [joining] = useState(room.tipSplit.mode === 'proposed' ? room.tipSplit : undefined);
  const [draft, setDraft] = useState({ split_amount: 25, target_splitters: 4 });
  const { split_amount, target_splitters } = joining ?? draft;
  const share = { terms: { split_amount, target_splitters }, splitId: joining?.id ?? null };
  return (
    <PayDialog
      title={t('split.title', { name: room.user.displayName })}
      confirmLabel={t(joining ? 'split.join' : 'split.propose')}
      needTokens={split_amount}
      busy={snapshot?.hasTag('busy') ?? false}
      error={snapshot?.context.error}
      onConfirm={() =>
        send({ type: 'split.confirm', share: { ...share, key: newIdempotencyKey() } })
      }
      onClose={() => send({ type: 'split.close' })}
    >
      {!joining && (
        <div className="grid grid-cols-2 gap-3">
          {FIELDS.map(({ name, ...range }) => (
            <TextField
              key={name}
              label={t(`split.${name}`)}
              type="number"
              inputMode="numeric"
              required
              {...range}
              defaultValue={draft[name]}
              onChange={({ target }) => setDraft({ ...draft, [name]: target.valueAsNumber || 0 })}
            />
          ))}
        </div>
      )}
      <Lines
        lines={[
          [t('split.share'), <TokenAmount amount={split_amount} />],
          [t('split.whole'), <TokenAmount amount={split_amount * target_splitters} />],
        ]}
      />
      <p className="text-sm text-muted">{t('split.about', { count: SPLIT_MINUTES })}</p>
    </PayDialog>
  );
}

export function SplitDialog({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot] = useShow('tipSplit');
  return snapshot?.hasTag('asking') && <OpenDialog room={room} />;
}

export function SplitBar({ room }: { room: RoomRecord }): ReactNode {
  const [snapshot, send] = useShow('tipSplit');
  const { mode, splitters, split_amount, target_splitters, remaining } = room.tipSplit;
  if (mode === 'available') return null;
  const join = snapshot && canJoinSplit(room) && (
    <Button size="sm" aria-haspopup="dialog" onClick={() => send({ type: 'split.open' })}>
      {t('split.join')} <TokenAmount amount={split_amount} />
    </Button>
  );
  return (
    <Bar label={t('split.label')} icon={Split} tone="info" actions={join}>
      <span className="inline-flex items-center gap-1.5 font-semibold">
        {t('split.label')} <TokenAmount amount={split_amount * target_splitters} />
      </span>
      <span role="status">
        {t(`split.${mode}`, { count: remaining })}
        {snapshot?.hasTag('joined') && ` ${t('split.youAreIn')}`}
      </span>
      <span className="min-w-0 truncate max-sm:hidden">
        {splitters.map((name) => name || t('split.someone')).join(', ')}
      </span>
    </Bar>
  );
}

import clsx from 'clsx';
import { Coffee, EyeOff, Globe, Hourglass, Lock, Ticket, Timer } from 'lucide-react';
import type { ReactElement } from 'react';
import { holdPicture } from '#actors/stream/console.ts';
import type { BroadcastState } from '#protocol/stream/video.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import type { Desk } from './desk.ts';
import { t } from './texts.ts';

const LOOKS = {
  offline: { icon: EyeOff, fill: 'bg-soft', ink: 'text-muted' },
  switching: { icon: Hourglass, fill: 'bg-warning-soft', ink: 'text-warning' },
  public: { icon: Globe, fill: 'bg-success-soft', ink: 'text-success' },
  private: { icon: Lock, fill: 'bg-accent-soft', ink: 'text-accent-ink' },
  ticket: { icon: Ticket, fill: 'bg-accent-soft', ink: 'text-accent-ink' },
  held: { icon: EyeOff, fill: 'bg-info-soft', ink: 'text-info' },
  break: { icon: Coffee, fill: 'bg-info-soft', ink: 'text-info' },
  date: { icon: Timer, fill: 'bg-accent-soft', ink: 'text-accent-ink' },
};

/** It never claims more privacy than the server has confirmed. */
function situationOf(state: BroadcastState): keyof typeof LOOKS {
  const { audience, show_kind, is_switching, video_status } = state;
  if (audience === 'public') return video_status === 'offline' ? 'offline' : 'public';
  if (is_switching) return 'switching';
  return audience === 'show' ? (show_kind ?? 'private') : audience;
}

/** Who gets the picture right now, with the buttons that hold and release it. */
export function AudienceBar({ desk, date }: { desk: Desk; date?: string }): ReactElement {
  const hold = useAction(holdPicture, () => desk.actor.send({ type: 'ingest.changed' }));
  const inRoom = situationOf(desk.settings.broadcast);
  const situation = date && ['offline', 'held', 'break'].includes(inRoom) ? 'date' : inRoom;
  const { icon: Icon, fill, ink } = LOOKS[situation];
  const isHeld = situation === 'held' || situation === 'break';

  return (
    <section
      aria-label={t('audience.label')}
      data-audience={situation}
      className={clsx(
        'sticky top-0 z-10 flex min-h-12 shrink-0 items-center gap-3 px-3 py-1.5 md:rounded-card',
        fill,
      )}
    >
      <Icon className={clsx('size-5 shrink-0', ink)} />
      <div aria-live="polite" className="min-w-0 flex-1 text-sm">
        <p className="font-semibold">{t(`audience.${situation}.title`, { name: date })}</p>
        <p className={clsx('text-xs', !isHeld && 'max-md:sr-only')}>
          {t(`audience.${situation}.text`)}
        </p>
        {hold.errorText && (
          <p role="alert" className="text-xs font-semibold text-danger">
            {hold.errorText}
          </p>
        )}
      </div>
      {(isHeld || situation === 'public') && (
        // A new button each time, so that a second key press cannot undo a break.
        <Button
          key={situation}
          size="sm"
          variant={isHeld ? 'primary' : 'secondary'}
          busy={hold.isBusy}
          onClick={() => hold.run(!isHeld)}
        >
          {t(isHeld ? 'audience.backToPublic' : 'audience.takeBreak')}
        </Button>
      )}
    </section>
  );
}

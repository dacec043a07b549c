import { Star } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { RATING_TOKENS } from '#protocol/shows/rules.ts';
import { useRoom, useRoomActor } from '../room/useRoom.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Lines } from './parts.tsx';
import { t } from './texts.ts';
import { Thumbs } from './Thumbs.tsx';

const SCORES = ['user', 'private', 'ticketShow'] as const;

const scoreOf = (percent: number | null): string =>
  percent === null ? t('rating.none') : t('rating.percent', { percent });

export function RoomRating({ room: { user, authUser } }: { room: RoomRecord }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const actor = useRoomActor();
  const { isStreamer } = useRoom();
  const { ratings } = user;
  const hourly = ratings.avgTokenPerStreamingHour;
  const hasRated = authUser !== null && authUser.rateToday !== 'RATE_NO';
  return (
    <>
      <Button
        icon={Star}
        size="sm"
        variant="secondary"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {ratings.user === null ? t('rating.label') : scoreOf(ratings.user)}
      </Button>
      {isOpen && (
        <Dialog
          title={t('rating.title', { name: user.displayName })}
          onClose={() => setOpen(false)}
        >
          <div className="flex flex-col gap-3">
            <Lines
              lines={[
                ...SCORES.map((name): [string, string] => [
                  t(`rating.of.${name}`),
                  scoreOf(ratings[name]),
                ]),
                hourly !== null && [t('rating.hourly'), <TokenAmount amount={hourly} />],
              ]}
            />
            <p className="text-sm text-muted">
              {t(hasRated ? 'rating.done' : 'rating.rule', { count: RATING_TOKENS })}
            </p>
            {authUser && !hasRated && !isStreamer && (
              <Thumbs
                username={user.username}
                mode="user"
                onRated={() => {
                  setOpen(false);
                  actor.send({ type: 'access.changed' });
                }}
              />
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}

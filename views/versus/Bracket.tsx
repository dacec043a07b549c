import clsx from 'clsx';
import { Trophy } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { Bout, Contender } from '#protocol/versus/records.ts';
import { formatNumber } from '../locales/format.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Badge } from '../ui/Badge.tsx';
import { t } from './texts.ts';
import { nameOf } from './words.ts';

export function ModelLink({ model }: { model: Contender | null }): ReactElement {
  const name = nameOf(model);
  return (
    <span className="flex min-w-0 flex-1 items-center gap-2">
      <Avatar size="sm" name={name} src={model?.avatarUrl} />
      {model ? (
        <Link to={`/${model.username}`} className="truncate hover:underline">
          {name}
        </Link>
      ) : (
        <span className="truncate text-muted">{name}</span>
      )}
    </span>
  );
}

function BoutCard({ bout: { sides, reason } }: { bout: Bout }): ReactElement {
  return (
    <li className="overflow-hidden rounded-control border border-line text-sm">
      {sides.map(({ model, score, isWinner }, side) => (
        <p
          key={side}
          className={clsx(
            'flex items-center gap-2 p-2',
            isWinner && 'bg-accent-soft font-semibold',
          )}
        >
          <ModelLink model={model} />
          {isWinner && (
            <Trophy
              role="img"
              aria-label={t('tournament.winner')}
              className="size-4 text-accent-ink"
            />
          )}
          <span className="tabular-nums">{formatNumber(score)}</span>
        </p>
      ))}
      {reason !== 'time' && (
        <p className="border-t border-line px-2 py-1 text-xs text-muted">
          {reason ? (
            t(`tournament.ending.${reason}`)
          ) : (
            <Badge tone="live">{t('tournament.live')}</Badge>
          )}
        </p>
      )}
    </li>
  );
}

/** One column for each round so far. `rounds` is how many it takes to find a champion. */
export function Bracket({ bouts, rounds }: { bouts: Bout[]; rounds: number }): ReactElement {
  return (
    <div className="flex gap-4 max-sm:flex-col-reverse sm:overflow-x-auto">
      {[...new Set(bouts.map(({ round }) => round))].map((round) => (
        <div key={round} className="flex flex-col gap-2 sm:max-w-80 sm:min-w-52 sm:flex-1">
          <h3 className="text-sm font-semibold text-muted">
            {round === rounds ? t('tournament.final') : t('board.round', { round })}
          </h3>
          <ul className="flex flex-1 flex-col justify-around gap-3">
            {bouts.map((bout) => bout.round === round && <BoutCard key={bout.id} bout={bout} />)}
          </ul>
        </div>
      ))}
    </div>
  );
}

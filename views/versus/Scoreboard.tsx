import clsx from 'clsx';
import { Swords, Trophy } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { BattleState, Contender, Corner } from '#protocol/versus/records.ts';
import { formatDuration, formatNumber } from '../locales/format.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Skeleton } from '../ui/Skeleton.tsx';
import { useSecondsLeft, type Versus } from './hooks.ts';
import { t } from './texts.ts';
import { describeResult, nameOf } from './words.ts';

const CLOSING_SECONDS = 30;
/** Neither colour ever leaves the bar. */
const LEAST_SHARE = 0.04;

function statusOf(battle: BattleState, names: Record<Corner, string>): string {
  const { result, away, scores, phase } = battle;
  if (result) return describeResult(result, names, scores);
  if (away.own && away.opponent) return t('board.bothAway');
  if (away.own || away.opponent)
    return t('board.away', { name: names[away.own ? 'own' : 'opponent'] });
  return phase === 'countdown' ? t('board.countdown') : t('board.cheer', { name: names.own });
}

interface SideProps {
  corner: Corner;
  model: Contender | null;
  battle: BattleState;
}

function Side({ corner, model, battle: { scores, wins, result, round } }: SideProps): ReactElement {
  const isOwn = corner === 'own';
  const name = nameOf(model);
  return (
    <div
      className={clsx('flex min-w-0 items-center gap-3', !isOwn && 'flex-row-reverse text-right')}
    >
      <Avatar
        name={name}
        src={model?.avatarUrl}
        className={clsx('ring-2 @max-lg:hidden', isOwn ? 'ring-accent' : 'ring-info')}
      />
      <div className="min-w-0">
        <p className="truncate text-xs font-semibold @lg:text-sm">{name}</p>
        <p className={clsx('flex items-center gap-2', !isOwn && 'flex-row-reverse')}>
          <span
            data-testid={`score-${corner}`}
            className={clsx(
              'font-display text-xl/6 font-bold tabular-nums @lg:text-3xl/8',
              isOwn ? 'text-accent-ink' : 'text-info',
            )}
          >
            {formatNumber(scores[corner])}
          </span>
          {result?.winner === corner && <Trophy className="size-5 animate-rise text-accent-ink" />}
          {round > 1 && (
            <span className="text-xs whitespace-nowrap text-muted">
              {t('board.wins', { count: wins[corner] })}
            </span>
          )}
        </p>
      </div>
    </div>
  );
}

function Clock({ battle, isScoring }: { battle: BattleState; isScoring: boolean }): ReactElement {
  const seconds = useSecondsLeft(battle);
  const { tournament, round } = battle;
  return (
    <div className="flex max-w-32 flex-col items-center @lg:max-w-56">
      <p className="flex max-w-full items-center gap-1 text-xs text-muted">
        <Swords className="size-3.5 shrink-0" />
        {tournament ? (
          <Link
            to={`/versus-tournament/${tournament.id}`}
            target="_blank"
            className="link truncate"
          >
            {tournament.name}
          </Link>
        ) : (
          t('board.round', { round })
        )}
      </p>
      <p
        role="timer"
        aria-label={t('board.timeLeft')}
        className={clsx(
          'font-display text-lg/6 font-bold tabular-nums @lg:text-2xl/8',
          !isScoring && 'text-muted',
          isScoring && seconds <= CLOSING_SECONDS && 'text-danger',
        )}
      >
        {formatDuration(seconds).replace(/^0:0?(?=\d+:)/, '')}
      </p>
    </div>
  );
}

export function Scoreboard({ snapshot }: Pick<Versus, 'snapshot'>): ReactElement | null {
  const { battle, modelList } = snapshot.context;
  if (!battle || !modelList)
    return snapshot.hasTag('failed') ? null : <Skeleton className="m-3 h-16" />;
  const [own, opponent] = modelList;
  const { scores, autoRestart } = battle;
  const total = scores.own + scores.opponent;
  const share = Math.min(1 - LEAST_SHARE, Math.max(LEAST_SHARE, total ? scores.own / total : 0.5));
  const isDecided = snapshot.hasTag('decided');

  return (
    <section aria-label={t('board.label')} className="@container">
      <div aria-hidden className="flex h-2 bg-info">
        <div
          className="border-r-4 border-white bg-accent transition-[width] duration-700 motion-reduce:transition-none"
          style={{ width: `${share * 100}%` }}
        />
      </div>
      <div className="grid grid-cols-[1fr_auto_1fr] items-center gap-x-3 px-3 py-1.5 @lg:px-5 @lg:py-3">
        <Side corner="own" model={own} battle={battle} />
        <Clock battle={battle} isScoring={snapshot.hasTag('scoring')} />
        <Side corner="opponent" model={opponent} battle={battle} />
        <p
          role="status"
          className={clsx(
            'col-span-full text-center text-xs @lg:text-sm',
            isDecided ? 'font-bold' : 'text-muted',
          )}
        >
          {statusOf(battle, { own: nameOf(own), opponent: nameOf(opponent) })}{' '}
          {isDecided && autoRestart.own && autoRestart.opponent && (
            <span className="font-normal">{t('board.rematch')}</span>
          )}
        </p>
      </div>
    </section>
  );
}

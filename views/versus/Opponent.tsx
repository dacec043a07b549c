import { ArrowUpRight, EyeOff, VideoOff, WifiOff, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { opponentName } from '#protocol/versus/rules.ts';
import { Player } from '../stream/Player.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import type { Versus } from './hooks.ts';
import { t } from './texts.ts';

function Blank(props: { icon?: LucideIcon; text?: string; children?: ReactNode }): ReactElement {
  const { icon: Icon, text, children } = props;
  return (
    <div className="flex aspect-video min-h-full w-full flex-col items-center justify-center gap-2 bg-white/5 p-3 text-center text-sm">
      {Icon && <Icon className="size-6 shrink-0 text-info" />}
      {text && <p>{text}</p>}
      {children}
    </div>
  );
}

/** An ordinary player on the other room, so that room's own access rules decide what it shows. */
export function Opponent({
  snapshot,
  recheck,
  hasLink,
}: Versus & { hasLink?: boolean }): ReactElement {
  const { battle, modelList } = snapshot.context;
  if (!modelList && snapshot.hasTag('failed')) {
    return (
      <Blank icon={WifiOff} text={t('opponent.failed')}>
        <Button size="sm" variant="secondary" onClick={recheck}>
          {t('opponent.retry')}
        </Button>
      </Blank>
    );
  }
  if (!modelList) {
    return (
      <Blank>
        <Spinner />
      </Blank>
    );
  }
  const [, opponent] = modelList;
  if (!opponent) return <Blank icon={EyeOff} text={t('opponent.hidden')} />;
  const name = opponent.displayName;
  if (battle?.away.opponent) return <Blank icon={VideoOff} text={t('opponent.away', { name })} />;
  const username = opponentName(opponent.username);
  return (
    <Player username={username} streamName={null} startsMuted onDenied={recheck}>
      {hasLink && (
        <Link
          to={`/${username}`}
          aria-label={t('opponent.visit', { name })}
          className={buttonClass({
            ...{ variant: 'overlay', size: 'sm' },
            className: 'absolute top-2 left-2 max-w-[calc(100%-1rem)] gap-1!',
          })}
        >
          <span className="truncate">{name}</span>
          <ArrowUpRight className="size-4 shrink-0" />
        </Link>
      )}
    </Player>
  );
}

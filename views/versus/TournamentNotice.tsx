import { useSelector } from '@xstate/react';
import { Trophy, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { bindTournamentNotice } from '#actors/versus/notice.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { IconButton } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { listOf } from './words.ts';

function Strip(props: { id: number; children: ReactNode; end?: ReactNode }): ReactElement {
  return (
    <div
      role="status"
      className="flex shrink-0 items-center gap-2.5 bg-accent-soft px-3 py-2 text-sm"
    >
      <Trophy className="size-5 shrink-0 text-accent-ink" />
      <div className="min-w-0 flex-1">{props.children}</div>
      {/* A new tab, since leaving a console or a paid show would end it. */}
      <Link to={`/versus-tournament/${props.id}`} target="_blank" className="link shrink-0">
        {t('notice.bracket')}
      </Link>
      {props.end}
    </div>
  );
}

/** In an entrant's room it stays between battles. Any other room shows the news for a moment. */
export default function TournamentNotice({ room }: { room: RoomRecord }): ReactNode {
  const actor = useBoundActor(bindTournamentNotice);
  const news = useSelector(actor, (snapshot) => snapshot.hasTag('shown') && snapshot.context.news);
  const { variant, is_non_nude } = useApp().config().site;
  // Entrants come from the whole site, and such a brand has only some of its rooms.
  const hasAllRooms = variant !== 'niche' && !is_non_nude;
  const own = room.versusTournament;
  if (room.versus) return null;
  if (own) {
    const words = { model: room.user.displayName, name: own.name };
    return <Strip id={own.id}>{t(`notice.room.${own.status}`, words)}</Strip>;
  }
  if (!news) return null;
  const dismiss = (): void => actor.send({ type: 'notice.dismiss' });
  return (
    <Strip
      id={news.id}
      end={<IconButton size="sm" icon={X} label={t('notice.dismiss')} onClick={dismiss} />}
    >
      <p className="font-semibold">{t(`notice.${news.status}`, { name: news.name })}</p>
      {hasAllRooms && <p className="truncate text-xs">{listOf(news.usernameList)}</p>}
    </Strip>
  );
}

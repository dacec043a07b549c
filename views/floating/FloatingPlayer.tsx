import { useSelector } from '@xstate/react';
import { Volume2, VolumeX, X } from 'lucide-react';
import { useCallback, useEffect, useEffectEvent, type ReactElement, type ReactNode } from 'react';
import { Link, matchPath, useLocation } from 'react-router-dom';
import { floatingMachine } from '#machines/stream/floating.machine.ts';
import { Refusal } from '#protocol/refusal.ts';
import { BROWSE_PATHS } from '../browse/paths.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useSettings } from '../shell/useSettings.ts';
import { PlayerStatus } from '../stream/PlayerStatus.tsx';
import { t } from '../stream/texts.ts';
import { usePlayer } from '../stream/usePlayer.ts';
import { IconButton } from '../ui/Button.tsx';

/** The pages that have no video of their own. */
const QUIET_PATHS = [
  ...BROWSE_PATHS.filter((path) => path !== '/tikichat'),
  ...['account', 'inbox', 'tags', 'faq', 'legal', 'multi-filter', 'most-liked'].map(
    (name) => `/${name}/*`,
  ),
  '/:username/bio',
];

interface WindowProps {
  username: string;
  onClose: () => void;
  onLost: () => void;
}

function SmallPlayer({ username, onClose, onLost }: WindowProps): ReactElement {
  const player = usePlayer({ username, streamName: null });
  const { screen, playback, sound, sendSound } = player;
  const mountScreen = useCallback((host: HTMLElement | null) => host?.append(screen), [screen]);
  const { error, grant } = playback.context;
  const isLost = error instanceof Refusal || (grant !== null && grant.stream.audience !== 'public');
  const tellLost = useEffectEvent(onLost);
  useEffect(() => {
    if (isLost) tellLost();
  }, [isLost]);

  const isAudible = sound?.hasTag('audible');
  return (
    <aside
      aria-label={t('floating.label')}
      data-theme="dark"
      className="fixed right-3 bottom-[calc(4.25rem+env(safe-area-inset-bottom))] z-20 w-52 animate-rise overflow-hidden rounded-card border border-line bg-raised text-ink shadow-overlay md:right-5 md:bottom-5 md:w-80"
    >
      <div className="@container relative isolate aspect-video overflow-hidden bg-stage">
        <div ref={mountScreen} className="absolute inset-0" />
        <PlayerStatus {...player} />
      </div>
      <div className="flex items-center py-0.5 pr-1 pl-3">
        <Link
          to={`/${username}`}
          className="min-w-0 flex-1 truncate py-1.5 text-sm font-semibold hover:underline"
        >
          {t('floating.back', { username })}
        </Link>
        {sound && (
          <IconButton
            size="sm"
            icon={isAudible ? Volume2 : VolumeX}
            label={t(isAudible ? 'floating.mute' : 'floating.unmute')}
            onClick={() => sendSound({ type: 'sound.toggle' })}
          />
        )}
        <IconButton size="sm" icon={X} label={t('floating.close')} onClick={onClose} />
      </div>
    </aside>
  );
}

/** Mounted from the moment that a room's public video plays. */
export default function FloatingPlayer({ username }: { username: string }): ReactNode {
  const actor = useBoundActor(() => floatingMachine);
  const isShown = useSelector(actor, (snapshot) => snapshot.hasTag('shown'));
  const isWanted = useSettings().values.video_player_floating_enabled === 'YES';
  const { pathname } = useLocation();

  useEffect(() => {
    const isAt = (path: string): boolean => matchPath(path, pathname) !== null;
    if (isAt(`/${username}`)) actor.send({ type: 'floating.dock' });
    else if (QUIET_PATHS.some(isAt)) actor.send({ type: 'floating.browse', isWanted });
    else actor.send({ type: 'floating.displace' });
  }, [actor, username, pathname, isWanted]);

  return (
    isShown && (
      <SmallPlayer
        username={username}
        onClose={() => actor.send({ type: 'floating.close' })}
        onLost={() => actor.send({ type: 'floating.lost' })}
      />
    )
  );
}

import clsx from 'clsx';
import { Glasses } from 'lucide-react';
import {
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { pathOf } from '#protocol/route.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { Badge } from '../ui/Badge.tsx';
import { PlayerControls } from './PlayerControls.tsx';
import { PlayerStatus } from './PlayerStatus.tsx';
import { t } from './texts.ts';
import { useFullScreen } from './useFullScreen.ts';
import { usePlayer, type PlayerSource } from './usePlayer.ts';

const CONTROLS_SHOWN_MS = 3000;
const VOLUME_STEP = 0.1;

export interface PlayerProps extends PlayerSource {
  /** Shown until the first frame, when there is no live thumbnail to show. */
  posterUrl?: string | null;
  className?: string;
  /** Drawn over the picture, in full screen too. The bottom edge belongs to the controls. */
  children?: ReactNode;
}

/** Live video in a 16:9 frame that fills its parent's width. */
export function Player(props: PlayerProps): ReactElement {
  return <Frame key={props.username} {...props} />;
}

/** Whether the pointer or a key was used a moment ago, and a way to say that one was. */
function useRecentTouch(): [boolean, () => void] {
  const [touches, setTouches] = useState(1);
  useEffect(() => {
    const timer = setTimeout(() => setTouches(0), CONTROLS_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [touches]);
  return [touches > 0, () => setTouches((count) => count + 1)];
}

function Frame({ posterUrl, className, children, ...source }: PlayerProps): ReactElement {
  const player = usePlayer(source);
  const { screen, playback, sound, sendSound } = player;
  const frame = useRef<HTMLDivElement>(null);
  const fullScreen = useFullScreen(frame);
  const [wasTouched, touch] = useRecentTouch();
  const keysId = useId();
  const mountScreen = useCallback((host: HTMLElement | null) => host?.append(screen), [screen]);
  const isPlaying = playback.hasTag('playing');
  const poster = source.streamName
    ? pathOf(playRoutes.thumbnail, { params: { stream_name: source.streamName } })
    : posterUrl;

  function turnVolume(step: number): void {
    if (!sound) return;
    const now = sound.hasTag('audible') ? sound.context.volume : 0;
    sendSound({ type: 'sound.setVolume', volume: Math.round((now + step) * 100) / 100 });
  }

  function onKeyDown(event: KeyboardEvent): void {
    touch();
    const action = {
      m: () => sound && sendSound({ type: 'sound.toggle' }),
      f: fullScreen.toggle,
      arrowup: () => turnVolume(VOLUME_STEP),
      arrowdown: () => turnVolume(-VOLUME_STEP),
      escape: () => fullScreen.coversPage && fullScreen.toggle(),
    }[event.key.toLowerCase()];
    // Menus, sliders and fields over the picture keep their own keys.
    const isOurs =
      !event.defaultPrevented &&
      !(event.target as Element).closest('input, textarea, [role=menu], [role=dialog]');
    if (!action || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  return (
    <div
      ref={frame}
      role="group"
      tabIndex={0}
      aria-label={t('label', { username: source.username })}
      aria-describedby={keysId}
      data-theme="dark"
      data-transport={playback.context.transport ?? 'none'}
      onKeyDown={onKeyDown}
      onPointerMove={touch}
      onPointerDown={touch}
      className={clsx(
        'group/player @container overflow-hidden bg-stage text-ink -outline-offset-2',
        fullScreen.coversPage
          ? 'fixed inset-0 z-35'
          : ['relative isolate aspect-video w-full', className],
        fullScreen.isOn && isPlaying && !wasTouched && 'cursor-none',
      )}
    >
      <p id={keysId} hidden>
        {t('keys')}
      </p>
      {poster && !isPlaying && !playback.hasTag('denied') && (
        <div
          className="absolute inset-0 bg-contain bg-center bg-no-repeat blur-xs"
          style={{ backgroundImage: `url(${JSON.stringify(poster)})` }}
        />
      )}
      <div ref={mountScreen} onDoubleClick={fullScreen.toggle} className="absolute inset-0" />
      {playback.context.grant?.stream.is_vr && (
        <Badge tone="overlay" title={t('vr.about')} className="absolute top-2 right-2">
          <Glasses className="size-3.5" />
          {t('vr.label')}
        </Badge>
      )}
      <PlayerStatus {...player} />
      {children}
      <PlayerControls {...player} fullScreen={fullScreen} isShown={wasTouched || !isPlaying} />
    </div>
  );
}

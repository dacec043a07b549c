import { FastForward, ListVideo, Pause, Play, Rewind, Volume2, VolumeX, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import {
  chooseVideo,
  keepInStep,
  moveVideo,
  secondsOf,
  type HeardVideo,
} from '#actors/together/together.ts';
import { formatDuration } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { t } from './texts.ts';

const STEP_SECONDS = 10;

interface SharedPlayerProps {
  username: string;
  video: HeardVideo;
  onChoose: () => void;
  onRetry: () => void;
}

/** It has no controls of its own: each button asks the server, which moves both players. */
export function SharedPlayer({
  username,
  video,
  onChoose,
  onRetry,
}: SharedPlayerProps): ReactElement {
  const element = useRef<HTMLVideoElement>(null);
  // Each answer brings a fresh address, and taking it would start the download again.
  const [url, setUrl] = useState<string | null>(video.url);
  const [isMuted, setMuted] = useState(true);
  const [shownSeconds, setShownSeconds] = useState(0);
  const move = useAction(moveVideo);
  const close = useAction(chooseVideo);
  useEffect(() => (element.current ? keepInStep(element.current, video) : undefined), [video]);

  const isOver = shownSeconds >= video.duration - 1 && secondsOf(video) >= video.duration;
  const isPlaying = video.is_playing && !isOver;
  const errorText = move.errorText ?? close.errorText;

  function go(bySeconds: number, is_playing = video.is_playing): void {
    const seconds = Math.max(0, Math.min(video.duration, secondsOf(video) + bySeconds));
    move.run({ username, seconds, is_playing });
  }

  function retry(): void {
    setUrl(video.url);
    onRetry();
  }

  return (
    <div data-shared-video className="flex items-center gap-3">
      <video
        ref={element}
        playsInline
        preload="auto"
        muted={isMuted}
        src={url ?? undefined}
        aria-label={video.name}
        onError={() => setUrl(null)}
        onTimeUpdate={({ currentTarget }) => setShownSeconds(Math.floor(currentTarget.currentTime))}
        className="aspect-video w-2/5 max-w-96 shrink-0 rounded-control bg-stage"
      />
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <p className="truncate font-semibold">{video.name}</p>
        <p className="text-xs text-muted tabular-nums">
          {formatDuration(shownSeconds)} / {formatDuration(video.duration)}
        </p>
        <div className="flex flex-wrap">
          <IconButton size="sm" icon={Rewind} label={t('back')} onClick={() => go(-STEP_SECONDS)} />
          <IconButton
            size="sm"
            icon={isPlaying ? Pause : Play}
            label={t(isPlaying ? 'pause' : 'play')}
            onClick={() => go(isOver ? -Infinity : 0, !isPlaying)}
          />
          <IconButton
            size="sm"
            icon={FastForward}
            label={t('forward')}
            onClick={() => go(STEP_SECONDS)}
          />
          <IconButton
            size="sm"
            icon={isMuted ? VolumeX : Volume2}
            label={t(isMuted ? 'unmute' : 'mute')}
            onClick={() => setMuted(!isMuted)}
          />
          <IconButton size="sm" icon={ListVideo} label={t('another')} onClick={onChoose} />
          <IconButton
            size="sm"
            icon={X}
            label={t('close')}
            onClick={() => close.run({ username, media_id: null })}
          />
        </div>
        {(errorText || !url) && (
          <p role="alert" className="flex items-center gap-2 text-xs text-danger">
            {errorText ?? t('failed')}
            {!url && (
              <Button size="sm" variant="secondary" onClick={retry}>
                {t('retry')}
              </Button>
            )}
          </p>
        )}
      </div>
    </div>
  );
}

import { Pause, Play } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { IconButton } from '../ui/Button.tsx';
import { Picture } from '../ui/Picture.tsx';
import { t } from './texts.ts';

function OfflineVideo({ src }: { src: string }): ReactElement {
  const video = useRef<HTMLVideoElement>(null);
  const [isPlaying, setPlaying] = useState(false);
  return (
    <>
      <video
        ref={video}
        src={src}
        autoPlay={!matchMedia('(prefers-reduced-motion: reduce)').matches}
        loop
        muted
        playsInline
        aria-hidden
        onPlay={() => setPlaying(true)}
        onPause={() => setPlaying(false)}
        className="absolute inset-0 size-full object-contain"
      />
      <IconButton
        variant="overlay"
        size="sm"
        icon={isPlaying ? Pause : Play}
        label={t(isPlaying ? 'stage.pause' : 'stage.play')}
        onClick={() =>
          isPlaying ? video.current?.pause() : void video.current?.play().catch(() => {})
        }
        className="absolute top-3 right-3 z-10"
      />
    </>
  );
}

/** The model's offline video, or else their offline picture. */
export function OfflineBackdrop({
  room: { user, userSetting },
}: {
  room: RoomRecord;
}): ReactElement {
  return (
    <>
      <Picture
        src={user.offlinePictureUrl}
        alt=""
        ratio="16:9"
        seed={user.username}
        fallback={null}
        eager
      />
      {userSetting.offlineVideo && <OfflineVideo src={userSetting.offlineVideo.videoUrl} />}
    </>
  );
}

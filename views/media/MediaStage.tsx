import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight, Lock } from 'lucide-react';
import { useRef, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import type { MediaFile, OpenedMedia } from '#protocol/media/records.ts';
import { Badge } from '#views/ui/Badge.tsx';
import { IconButton } from '#views/ui/Button.tsx';
import { Spinner } from '#views/ui/Spinner.tsx';
import { t } from './texts.ts';
import type { Viewer } from './useViewer.ts';

const FILL = 'absolute inset-0 size-full object-contain';
const SWIPE_PIXELS = 50;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface StageProps {
  media: OpenedMedia;
  viewer: Viewer;
  onEnded?: () => void;
}

function Video({ media, file, viewer, onEnded }: StageProps & { file: MediaFile }): ReactElement {
  const isPreview = media.access_type === 'preview';
  const resumeAt = useRef(0);
  if (file.is_preparing) {
    return (
      <div
        role="status"
        className="absolute inset-0 grid place-content-center justify-items-center gap-3 p-4 text-center text-white"
      >
        <Spinner decorative className="size-8" />
        {t('viewer.preparing')}
      </div>
    );
  }
  return (
    <video
      src={file.url}
      poster={file.thumbnail_url}
      aria-label={media.name}
      controls
      controlsList="nodownload"
      autoPlay
      playsInline
      muted={isPreview}
      loop={isPreview}
      onEnded={onEnded}
      // An address runs out during a long pause. The new one carries on from the same place.
      onError={({ currentTarget }) => {
        resumeAt.current = currentTarget.currentTime;
        viewer.refresh();
      }}
      onLoadedMetadata={({ currentTarget }) => {
        if (resumeAt.current > 0) currentTarget.currentTime = resumeAt.current;
        resumeAt.current = 0;
      }}
      className={FILL}
    />
  );
}

/** The video, or the chosen picture with its neighbours a key, a swipe or a thumbnail away. */
export function MediaStage(props: StageProps): ReactNode {
  const { media, viewer } = props;
  const { selected = 0, select } = viewer;
  const touchedAt = useRef(0);
  const file = media.items[selected];
  const count = media.items.length;
  if (!file) return null;

  const step = (by: number): void => select((selected + by + count) % count);
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (STEPS[key]) step(STEPS[key]);
  };

  return (
    <div className="flex flex-col gap-2" onKeyDown={onKeyDown}>
      <div
        className={clsx(
          'relative max-h-[56dvh] w-full overflow-hidden rounded-card bg-stage',
          file.height > file.width ? 'aspect-3/4' : 'aspect-video',
        )}
        onTouchStart={({ touches }) => (touchedAt.current = touches[0]?.clientX ?? 0)}
        onTouchEnd={({ changedTouches }) => {
          const moved = (changedTouches[0]?.clientX ?? 0) - touchedAt.current;
          if (Math.abs(moved) > SWIPE_PIXELS) step(-Math.sign(moved));
        }}
      >
        {media.is_video ? (
          <Video key={media.access_type} file={file} {...props} />
        ) : (
          <img
            src={file.url}
            alt={t('viewer.picture', { number: selected + 1, count })}
            onError={viewer.refresh}
            className={FILL}
          />
        )}
        {media.access_type === 'preview' && (
          <Badge tone="overlay" className="absolute top-3 left-3">
            <Lock className="size-3" />
            {t('viewer.preview')}
          </Badge>
        )}
        {count > 1 && (
          <div className="pointer-events-none absolute inset-x-2 top-1/2 flex -translate-y-1/2 justify-between *:pointer-events-auto">
            <IconButton
              variant="overlay"
              icon={ChevronLeft}
              label={t('viewer.previous')}
              onClick={() => step(-1)}
            />
            <IconButton
              variant="overlay"
              icon={ChevronRight}
              label={t('viewer.next')}
              onClick={() => step(1)}
            />
          </div>
        )}
      </div>
      {count > 1 && (
        <div className="flex gap-2 overflow-x-auto p-1">
          {media.items.map(({ id, thumbnail_url }, index) => (
            <button
              key={id}
              type="button"
              aria-current={index === selected}
              onClick={() => select(index)}
              className="size-14 shrink-0 cursor-pointer overflow-hidden rounded-control bg-soft ring-accent aria-[current=true]:ring-2"
            >
              <img
                src={thumbnail_url}
                alt={t('viewer.picture', { number: index + 1, count })}
                loading="lazy"
                className="size-full object-cover"
              />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

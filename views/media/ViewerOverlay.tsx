import { SkipBack, SkipForward } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { MediaItem } from '#protocol/media/records.ts';
import { Button } from '#views/ui/Button.tsx';
import { Dialog } from '#views/ui/Dialog.tsx';
import { MediaView } from './MediaView.tsx';
import { t } from './texts.ts';
import { useViewer } from './useViewer.ts';

interface ViewerOverlayProps {
  /** One item, or a playlist, whose videos follow each other by themselves. */
  queue: Pick<MediaItem, 'id' | 'name'>[];
  startAt?: number;
  onBought?: () => void;
  onClose: () => void;
}

export default function ViewerOverlay({
  queue,
  startAt = 0,
  onBought,
  onClose,
}: ViewerOverlayProps): ReactElement {
  const [place, setPlace] = useState(startAt);
  const { id = 0, name = t('viewer.title') } = queue[place] ?? {};
  const viewer = useViewer(id);
  const count = queue.length;
  const next = place + 1 < count ? () => setPlace(place + 1) : undefined;

  return (
    <Dialog
      title={name}
      description={count > 1 && t('viewer.queue', { number: place + 1, count })}
      size="xl"
      onClose={onClose}
      footer={
        count > 1 && (
          <>
            <Button
              variant="secondary"
              icon={SkipBack}
              disabled={place === 0}
              onClick={() => setPlace(place - 1)}
            >
              {t('viewer.previousItem')}
            </Button>
            <Button variant="secondary" icon={SkipForward} disabled={!next} onClick={next}>
              {t('viewer.nextItem')}
            </Button>
          </>
        )
      }
    >
      <MediaView viewer={viewer} onBought={onBought} onEnded={next} />
    </Dialog>
  );
}

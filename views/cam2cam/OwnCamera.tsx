import { Mic, MicOff, Square } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { CameraView } from '../stream/CameraView.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import type { SharingProps } from './ShareDialog.tsx';
import { t } from './texts.ts';

/** Stays in view for as long as the camera is shared, wherever the page is scrolled. */
export function OwnCamera({ snapshot, send, name }: SharingProps): ReactElement {
  const { stream, terms } = snapshot.context;
  const [isMuted, setMuted] = useState(false);
  const microphone = stream?.getAudioTracks()[0];
  useEffect(
    () => void (microphone && Object.assign(microphone, { enabled: !isMuted })),
    [microphone, isMuted],
  );
  const isLive = snapshot.hasTag('live');

  return createPortal(
    <section
      aria-label={t('preview')}
      className="fixed top-23 left-2 z-30 w-36 animate-rise overflow-hidden rounded-card border-2 border-live bg-raised text-ink shadow-overlay lg:top-24 lg:left-5 lg:w-56"
    >
      <CameraView isOwn stream={stream} label={t('preview')}>
        {terms && terms.pricePerMinute > 0 && (
          <Badge tone="overlay" className="absolute top-1 left-1">
            <TokenAmount amount={terms.pricePerMinute} />
            {t('console.perMinute')}
          </Badge>
        )}
        {microphone && (
          <IconButton
            size="sm"
            variant="overlay"
            icon={isMuted ? MicOff : Mic}
            label={t(isMuted ? 'unmute' : 'mute')}
            onClick={() => setMuted(!isMuted)}
            className="absolute right-1 bottom-1"
          />
        )}
      </CameraView>
      <div className="flex flex-col gap-1 p-1.5">
        <p role="status" className="text-center wrap-anywhere text-xs font-medium">
          {isLive ? t('live', { name }) : t('connecting')}
        </p>
        <Button
          autoFocus
          size="sm"
          variant="secondary"
          icon={Square}
          onClick={() => send({ type: 'cam2cam.close' })}
        >
          {t('stop')}
        </Button>
      </div>
    </section>,
    document.body,
  );
}

import { useSelector } from '@xstate/react';
import { Volume2, VolumeX, X } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react';
import { loadSharedCameras, stopCamera } from '#actors/cam2cam/cam2cam.ts';
import { bindIncoming } from '#actors/stream/links.ts';
import { cam2camEvents } from '#protocol/cam2cam/events.ts';
import type { SharedCamera } from '#protocol/cam2cam/routes.ts';
import { CAM2CAM_LINK } from '#protocol/cam2cam/rules.ts';
import { useRoom, useRoomEvent } from '../room/useRoom.ts';
import { useAction } from '../shell/useAction.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useResource } from '../shell/useResource.ts';
import { CameraView } from '../stream/CameraView.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

/** In the console: the viewers who are showing the model their cameras. */
export default function SharedCameras(): ReactNode {
  const cameras = useResource(loadSharedCameras);
  useRoomEvent(cam2camEvents.ready, cameras.reload);
  useRoomEvent(cam2camEvents.end, cameras.reload);
  // Whatever happened before the socket joined came with no event.
  const { isConnected } = useRoom();
  const reload = useEffectEvent(cameras.reload);
  useEffect(() => void (isConnected && reload()), [isConnected]);

  const ready = cameras.data?.filter(({ is_ready }) => is_ready) ?? [];
  if (cameras.isFailed && ready.length === 0) {
    const retry = (
      <Button size="sm" variant="secondary" onClick={cameras.reload}>
        {t('retry')}
      </Button>
    );
    return (
      <Notice tone="warning" action={retry}>
        {t('console.loadFailed')}
      </Notice>
    );
  }
  return (
    ready.length > 0 && (
      <ul
        aria-label={t('console.title')}
        className="flex shrink-0 gap-2 overflow-x-auto max-md:px-2 max-md:pt-2"
      >
        {ready.map((camera) => (
          <Tile key={camera.id} camera={camera} onStopped={cameras.reload} />
        ))}
      </ul>
    )
  );
}

function Tile({
  camera,
  onStopped,
}: {
  camera: SharedCamera;
  onStopped: () => void;
}): ReactElement {
  const { id, username, mode, price_per_minute } = camera;
  const actor = useBoundActor(({ api }) =>
    bindIncoming(api, { kind: CAM2CAM_LINK, id: String(id) }),
  );
  const stream = useSelector(actor, ({ context }) => context.stream);
  const stop = useAction(stopCamera, onStopped);
  // Silent at first: from the model's speakers, a viewer's voice would reach the whole room.
  const [isAudible, setAudible] = useState(false);

  return (
    <li className="w-40 shrink-0 md:w-60">
      <CameraView
        {...{ stream, isAudible }}
        label={t('console.camera', { username })}
        className="rounded-card"
      >
        {!stream && (
          <div className="absolute inset-0 grid place-items-center">
            <Spinner label={t('connecting')} />
          </div>
        )}
        <div className="absolute inset-x-1.5 top-1.5 flex items-start justify-between">
          <Badge tone="overlay">
            {mode === 'private' ? (
              t('console.private')
            ) : (
              <>
                <TokenAmount amount={price_per_minute} />
                {t('console.perMinute')}
              </>
            )}
          </Badge>
          <IconButton
            size="sm"
            variant="overlay"
            icon={X}
            label={t('console.stop', { username })}
            onClick={() => stop.run(id)}
          />
        </div>
        <div className="absolute inset-x-1.5 bottom-1.5 flex items-end justify-between gap-1">
          <Badge tone="overlay" className="min-w-0 shrink!">
            <span className="truncate">{username}</span>
          </Badge>
          {Boolean(stream?.getAudioTracks().length) && (
            <IconButton
              size="sm"
              variant="overlay"
              icon={isAudible ? Volume2 : VolumeX}
              label={t(isAudible ? 'console.silence' : 'console.listen', { username })}
              onClick={() => setAudible(!isAudible)}
            />
          )}
        </div>
      </CameraView>
      {stop.errorText && (
        <p role="alert" className="text-xs text-danger">
          {stop.errorText}
        </p>
      )}
    </li>
  );
}

import { useSelector } from '@xstate/react';
import { Mic, MicOff, Radio, SlidersHorizontal, Square, SwitchCamera } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { bindCamera, lastChoice } from '#actors/stream/camera.ts';
import type { ConnectionHealth } from '#protocol/stream/video.ts';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Popover } from '../../ui/Popover.tsx';
import type { Webcast } from './desk.ts';
import { DeviceFields } from './DeviceFields.tsx';
import { LevelMeter } from './LevelMeter.tsx';
import { Preview } from './Preview.tsx';
import { t } from './texts.ts';

interface WebcamSourceProps {
  webcast: Webcast;
  health: ConnectionHealth | null;
  isPhone: boolean;
}

/** The camera is open for as long as this is mounted. */
export function WebcamSource({ webcast, health, isPhone }: WebcamSourceProps): ReactElement {
  const [input] = useState(() => ({ choice: lastChoice.read() }));
  const actor = useBoundActor(() => bindCamera(webcast.actor), input);
  const snapshot = useSelector(actor, (current) => current);
  const camera = { actor, snapshot };
  const { capture, isMuted, devices } = snapshot.context;
  const hasSound = capture?.microphoneProblem === null;

  return (
    <>
      <Preview camera={camera} webcast={webcast} health={health} />
      <div className="flex items-center gap-2 p-2 md:p-3">
        <IconButton
          size="lg"
          variant={isMuted ? 'danger' : 'secondary'}
          icon={isMuted || (capture && !hasSound) ? MicOff : Mic}
          label={t(isMuted ? 'webcam.unmute' : 'webcam.mute')}
          disabled={!snapshot.can({ type: 'microphone.toggle' })}
          onClick={() => actor.send({ type: 'microphone.toggle' })}
        />
        <LevelMeter stream={hasSound && !isMuted ? capture.stream : null} />
        {devices.cameras.length > 1 && (
          <IconButton
            size="lg"
            variant="secondary"
            icon={SwitchCamera}
            label={t('webcam.flip')}
            className="pointer-fine:hidden"
            onClick={() => actor.send({ type: 'camera.flip' })}
          />
        )}
        {isPhone && (
          <Popover
            label={t('webcam.devices')}
            className="w-80"
            trigger={
              <IconButton
                size="lg"
                variant="secondary"
                icon={SlidersHorizontal}
                label={t('webcam.devices')}
              />
            }
          >
            <DeviceFields camera={camera} />
          </Popover>
        )}
        <LiveButton webcast={webcast} />
      </div>
      {!isPhone && (
        <div className="border-t border-line p-3">
          <DeviceFields camera={camera} />
        </div>
      )}
    </>
  );
}

function LiveButton({ webcast: { actor, snapshot } }: { webcast: Webcast }): ReactElement {
  const isOnAir = snapshot.hasTag('onAir');
  const isStopping = snapshot.hasTag('stopping');
  const event = { type: isOnAir ? 'broadcast.stop' : 'broadcast.start' } as const;
  return (
    <Button
      size="lg"
      variant={isOnAir ? 'danger' : 'primary'}
      icon={isOnAir ? Square : Radio}
      busy={isStopping}
      disabled={!isOnAir && !snapshot.context.hasPicture}
      className="ml-auto max-md:flex-1 max-md:px-3! md:min-w-48"
      // The second half of a double click would undo the first.
      onClick={({ detail }) => detail < 2 && actor.send(event)}
    >
      {t(isOnAir ? 'webcam.stop' : 'webcam.goLive')}
    </Button>
  );
}

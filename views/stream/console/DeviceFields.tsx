import type { ReactElement } from 'react';
import {
  QUALITIES,
  type CameraChoice,
  type Device,
  type Quality,
} from '#machines/stream/camera.machine.ts';
import { SelectField } from '../../ui/Field.tsx';
import type { Camera } from './desk.ts';
import { t } from './texts.ts';

/** The choice of camera, microphone and quality, which may change while live. */
export function DeviceFields({ camera: { actor, snapshot } }: { camera: Camera }): ReactElement {
  const { choice, devices, capture } = snapshot.context;
  const choose = (change: Partial<CameraChoice>): void =>
    actor.send({ type: 'camera.choose', choice: change });
  const givesLess = capture && Math.min(capture.width, capture.height) < parseInt(choice.quality);
  return (
    <div className="grid gap-3 md:grid-cols-[2fr_2fr_minmax(6rem,1fr)]">
      <DeviceField
        kind="camera"
        devices={devices.cameras}
        chosen={choice.cameraId}
        onChoose={(cameraId) => choose({ cameraId })}
      />
      <DeviceField
        kind="microphone"
        devices={devices.microphones}
        chosen={choice.microphoneId}
        onChoose={(microphoneId) => choose({ microphoneId })}
      />
      <SelectField
        label={t('webcam.quality')}
        hint={
          givesLess
            ? t('webcam.actualSize', { width: capture.width, height: capture.height })
            : undefined
        }
        value={choice.quality}
        onChange={(event) => choose({ quality: event.target.value as Quality })}
      >
        {QUALITIES.map((quality) => (
          <option key={quality}>{quality}</option>
        ))}
      </SelectField>
    </div>
  );
}

interface DeviceFieldProps {
  kind: 'camera' | 'microphone';
  devices: Device[];
  chosen: string | null;
  onChoose: (id: string) => void;
}

function DeviceField({ kind, devices, chosen, onChoose }: DeviceFieldProps): ReactElement {
  const value = devices.find(({ id }) => id === chosen)?.id ?? '';
  return (
    <SelectField
      label={t(`webcam.${kind}`)}
      value={value}
      disabled={devices.length === 0}
      onChange={(event) => onChoose(event.target.value)}
    >
      {!value && (
        <option value="" disabled>
          {t('webcam.noDevice')}
        </option>
      )}
      {devices.map(({ id, label }, index) => (
        <option key={id} value={id}>
          {label || t(`webcam.unnamed.${kind}`, { number: index + 1 })}
        </option>
      ))}
    </SelectField>
  );
}

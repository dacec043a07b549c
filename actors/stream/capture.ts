import { fromCallback, type EventObject } from 'xstate';
import type {
  CameraEvent,
  Capture,
  CaptureRequest,
  Device,
  DeviceProblem,
} from '#machines/stream/camera.machine.ts';
import { cameraConstraints, microphoneConstraints } from './constraints.ts';

const PROBLEMS: Record<string, DeviceProblem> = {
  NotAllowedError: 'denied',
  SecurityError: 'denied',
  NotFoundError: 'missing',
  OverconstrainedError: 'missing',
  NotReadableError: 'busy',
  AbortError: 'busy',
};

export function problemOf(error: unknown): DeviceProblem {
  if (!isSecureContext) return 'insecure';
  if (!navigator.mediaDevices) return 'unsupported';
  return PROBLEMS[(error as Partial<Error>).name ?? ''] ?? 'unknown';
}

function describe(stream: MediaStream, microphoneProblem: DeviceProblem | null): Capture {
  const camera = stream.getVideoTracks()[0]?.getSettings() ?? {};
  return {
    stream,
    cameraId: camera.deviceId ?? null,
    microphoneId: stream.getAudioTracks()[0]?.getSettings().deviceId ?? null,
    width: camera.width ?? 0,
    height: camera.height ?? 0,
    facesModel: camera.facingMode !== 'environment',
    microphoneProblem,
  };
}

/** Asks for both devices at once, so that there is one prompt, and then settles for less. */
async function open(
  { choice, isChoiceFirm }: CaptureRequest,
  signal: AbortSignal,
): Promise<Capture> {
  const video = cameraConstraints(choice);
  try {
    const audio = microphoneConstraints(choice);
    return describe(await navigator.mediaDevices.getUserMedia({ video, audio }), null);
  } catch (error) {
    signal.throwIfAborted();
    const problem = problemOf(error);
    if (problem === 'missing' && !isChoiceFirm && (choice.microphoneId ?? choice.cameraId)) {
      // A device from the last visit is gone. The camera is the one more worth keeping.
      const cameraId = choice.microphoneId ? choice.cameraId : null;
      return open({ choice: { ...choice, cameraId, microphoneId: null }, isChoiceFirm }, signal);
    }
    return describe(await navigator.mediaDevices.getUserMedia({ video }), problem);
  }
}

/** False if the signal came while the browser was still asking: the tracks have then been stopped. */
export function stopTracksOn(signal: AbortSignal, stream: MediaStream): boolean {
  const release = (): void => stream.getTracks().forEach((track) => track.stop());
  if (signal.aborted) release();
  else signal.addEventListener('abort', release);
  return !signal.aborted;
}

/** Holds the camera and microphone while it runs. */
export const capture = fromCallback<EventObject, CaptureRequest>(({ input, sendBack }) => {
  const send: (event: CameraEvent) => void = sendBack;
  const holding = new AbortController();
  const { signal } = holding;

  function hold(opened: Capture): void {
    if (!stopTracksOn(signal, opened.stream)) return;
    for (const track of opened.stream.getTracks()) {
      const loss: CameraEvent =
        track.kind === 'video'
          ? { type: 'capture.failed', problem: 'disconnected' }
          : { type: 'microphone.lost' };
      track.addEventListener('ended', () => send(loss), { signal });
    }
    send({ type: 'capture.opened', capture: opened });
  }

  open(input, signal)
    .then(hold, (error: unknown) => send({ type: 'capture.failed', problem: problemOf(error) }))
    // Devices have names only once one has been opened.
    .then(() => listDevices(send))
    .catch(reportError);
  return () => holding.abort();
});

async function listDevices(send: (event: CameraEvent) => void): Promise<void> {
  const all = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
  const ofKind = (kind: MediaDeviceKind): Device[] =>
    all
      .filter((device) => device.kind === kind && device.deviceId)
      .map(({ deviceId, label }) => ({ id: deviceId, label }));
  send({
    type: 'devices.listed',
    devices: { cameras: ofKind('videoinput'), microphones: ofKind('audioinput') },
  });
}

/** Reports devices being plugged in and out. */
export const watchDevices = fromCallback<EventObject, void>(({ sendBack }) => {
  const onChange = (): void => {
    void listDevices(sendBack);
    sendBack({ type: 'devices.changed' } satisfies CameraEvent);
  };
  navigator.mediaDevices?.addEventListener('devicechange', onChange);
  return () => navigator.mediaDevices?.removeEventListener('devicechange', onChange);
});

import { fromCallback, type EventObject } from 'xstate';
import type { DeviceProblem } from '#machines/stream/camera.machine.ts';
import { problemOf, stopTracksOn } from './capture.ts';
import { VIEWER_CAMERA } from './constraints.ts';

type Send = (
  event:
    | { type: 'camera.opened'; stream: MediaStream }
    | { type: 'camera.failed'; problem: DeviceProblem },
) => void;

/** Asks for the microphone too, and goes on without it. */
async function openCamera(signal: AbortSignal): Promise<MediaStream> {
  const video = { ...VIEWER_CAMERA, facingMode: 'user' };
  try {
    return await navigator.mediaDevices.getUserMedia({ video, audio: true });
  } catch {
    signal.throwIfAborted();
    return navigator.mediaDevices.getUserMedia({ video });
  }
}

/** Holds a viewer's camera while it runs. */
export const viewerCamera = fromCallback<EventObject, void>(({ sendBack }) => {
  const send: Send = sendBack;
  const holding = new AbortController();
  const { signal } = holding;
  openCamera(signal).then(
    (stream) => {
      if (!stopTracksOn(signal, stream)) return;
      const unplugged = (): void => send({ type: 'camera.failed', problem: 'disconnected' });
      stream.getVideoTracks()[0]?.addEventListener('ended', unplugged, { signal });
      send({ type: 'camera.opened', stream });
    },
    (error: unknown) => send({ type: 'camera.failed', problem: problemOf(error) }),
  );
  return () => holding.abort();
});

import type { Api } from '#actors/shell/api.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { releaseOn, type Connection } from './connection.ts';
import { loadDevice, receiveTracks } from './webrtc.ts';

/** Plays a broadcast over WebRTC. */
export async function playWebRtc(
  api: Api,
  { grant, screen, signal, fail }: Connection,
): Promise<void> {
  const { token } = grant.stream;
  const device = await loadDevice(grant.rtpCapabilities);
  signal.throwIfAborted();

  // Not aborted on leaving: only its answer says which connection to give back.
  const offer = await api(playRoutes.watch, {
    body: { token, rtpCapabilities: device.rtpCapabilities, quality: grant.quality },
  });
  const params = { id: offer.transport.id };
  releaseOn(signal, () => {
    // The server notices by itself if this is lost.
    api(playRoutes.leave, { params, body: { token }, keepalive: true }).catch(() => {});
  });

  screen.video.srcObject = await receiveTracks(device, offer, { signal, fail }, (dtlsParameters) =>
    api(playRoutes.connectViewer, { params, body: { token, dtlsParameters }, signal }),
  );
  screen.play();
}

import type { types } from 'mediasoup-client';
import type { Api } from '#actors/shell/api.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { releaseOn, type Connection } from './connection.ts';
import { loadDevice, transportOptionsOf, watchTransport } from './webrtc.ts';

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

  const transport = device.createRecvTransport(transportOptionsOf(offer.transport));
  releaseOn(signal, () => transport.close());
  transport.on('connect', ({ dtlsParameters }, accept, reject) => {
    api(playRoutes.connectViewer, { params, body: { token, dtlsParameters }, signal }).then(
      accept,
      reject,
    );
  });
  const consumers = await Promise.all(
    offer.consumers.map((options) =>
      transport.consume(options as unknown as types.ConsumerOptions),
    ),
  );
  watchTransport(transport, consumers[0]?.rtpReceiver?.transport, signal, fail);

  screen.video.srcObject = new MediaStream(consumers.map(({ track }) => track));
  screen.play();
}

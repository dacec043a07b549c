import type { types } from 'mediasoup-client';
import type { ConsumerOptions, TransportOptions } from '#protocol/stream/webrtc.ts';
import { releaseOn } from './connection.ts';

/** Loads mediasoup-client, which only a page that sends or plays video needs. */
export async function loadDevice(serverCapabilities: unknown): Promise<types.Device> {
  const { Device } = await import('mediasoup-client');
  const device = await Device.factory();
  const routerRtpCapabilities = serverCapabilities as types.RtpCapabilities;
  await device.load({ routerRtpCapabilities });
  return device;
}

/** Does the slow part of a first connection, which is starting the browser's codecs. It opens no port. */
export async function warmUpWebRtc(): Promise<void> {
  await import('mediasoup-client');
  new RTCPeerConnection().close();
  RTCRtpReceiver.getCapabilities('video');
}

export const transportOptionsOf = (options: TransportOptions): types.TransportOptions =>
  options as unknown as types.TransportOptions;

/** Reports a connection that fails or that the server closes, until the signal is aborted. */
export function watchTransport(
  transport: types.Transport,
  dtls: RTCDtlsTransport | null | undefined,
  signal: AbortSignal,
  fail: () => void,
): void {
  const check = (): void => {
    const states = [transport.connectionState, dtls?.state];
    if (states.some((state) => state === 'failed' || state === 'closed')) fail();
  };
  releaseOn(signal, () => transport.off('connectionstatechange', check));
  transport.on('connectionstatechange', check);
  dtls?.addEventListener('statechange', check, { signal });
  check();
}

/** Takes up the server's offer of tracks. `connect` tells the server of this end. */
export async function receiveTracks(
  device: types.Device,
  offer: { transport: TransportOptions; consumers: ConsumerOptions[] },
  { signal, fail }: { signal: AbortSignal; fail: () => void },
  connect: (dtlsParameters: types.DtlsParameters) => Promise<unknown>,
): Promise<MediaStream> {
  const transport = device.createRecvTransport(transportOptionsOf(offer.transport));
  releaseOn(signal, () => transport.close());
  transport.on('connect', ({ dtlsParameters }, accept, reject) => {
    connect(dtlsParameters).then(accept, reject);
  });
  const consumers = await Promise.all(
    offer.consumers.map((options) =>
      transport.consume(options as unknown as types.ConsumerOptions),
    ),
  );
  watchTransport(transport, consumers[0]?.rtpReceiver?.transport, signal, fail);
  return new MediaStream(consumers.map(({ track }) => track));
}

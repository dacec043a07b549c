import type { types } from 'mediasoup-client';
import type { SentTrack, TransportOptions } from '#protocol/stream/webrtc.ts';
import { releaseOn } from './connection.ts';
import { transportOptionsOf } from './webrtc.ts';

/** Lets our goodbye reach the server first, so that it is not taken for a lost connection. */
const CLOSE_DELAY_MS = 2000;

export interface Sender {
  transport: types.Transport;
  /** Fills as tracks are produced. The server is told of them all in one call. */
  description: { dtlsParameters: Record<string, unknown>; tracks: SentTrack[] };
}

export function createSender(
  device: types.Device,
  options: TransportOptions,
  signal: AbortSignal,
): Sender {
  const transport = device.createSendTransport(transportOptionsOf(options));
  releaseOn(signal, () => setTimeout(() => transport.close(), CLOSE_DELAY_MS));
  const description: Sender['description'] = { dtlsParameters: {}, tracks: [] };
  transport.on('connect', ({ dtlsParameters }, accept) => {
    description.dtlsParameters = dtlsParameters;
    accept();
  });
  transport.on('produce', ({ kind, rtpParameters }, accept) => {
    description.tracks.push({ kind, rtpParameters });
    accept({ id: kind });
  });
  return { transport, description };
}

import type { types } from 'mediasoup-client';
import type { SentTrack, TransportOptions } from '#protocol/stream/webrtc.ts';
import { transportOptionsOf } from './webrtc.ts';

export interface Sender {
  transport: types.Transport;
  /** Fills as tracks are produced. The server is told of them all in one call. */
  description: { dtlsParameters: Record<string, unknown>; tracks: SentTrack[] };
}

export function createSender(device: types.Device, options: TransportOptions): Sender {
  const transport = device.createSendTransport(transportOptionsOf(options));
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

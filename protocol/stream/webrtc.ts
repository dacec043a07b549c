import * as z from 'zod/mini';

/**
 * mediasoup's own structures travel as they are: its libraries make and check them at both ends.
 * Each side casts them to its library's type of the same name.
 */
const structure = z.record(z.string(), z.unknown());

export const rtpCapabilities = structure;
export const dtlsParameters = structure;

const iceServer = z.object({
  urls: z.array(z.string()),
  username: z.string(),
  credential: z.string(),
});
export type IceServer = z.output<typeof iceServer>;

/** What `device.createSendTransport` and `device.createRecvTransport` take. */
export const transportOptions = z.object({
  id: z.string(),
  iceParameters: structure,
  iceCandidates: z.array(structure),
  dtlsParameters,
  iceServers: z.optional(z.array(iceServer)),
});
export type TransportOptions = z.output<typeof transportOptions>;

/** What a send transport's `produce` event gives. */
export const sentTrack = z.object({ kind: z.enum(['video', 'audio']), rtpParameters: structure });
export type SentTrack = z.output<typeof sentTrack>;

/** What `transport.consume` takes. */
export const consumerOptions = z.extend(sentTrack, { id: z.string(), producerId: z.string() });
export type ConsumerOptions = z.output<typeof consumerOptions>;

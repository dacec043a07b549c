import type { types } from 'mediasoup';

/** A browser answers about every second. One that is sent this much without a word is gone. */
const MAX_UNANSWERED_MS = 5000;
/** A longer gap between readings means that this process stood still. It is not made up for. */
const MAX_GAP_MS = 2000;

/**
 * Gives a function, to be called about once a second, that says for how long video has gone to a
 * browser since it last answered. What is sent into a dead connection never counts, and so a silent
 * one is closed: nobody watches for free by keeping quiet.
 */
export function watchDelivery(
  transport: types.WebRtcTransport,
  video: types.Consumer,
): () => Promise<number> {
  let last = { sent: 0, heard: 0, atMs: 0 };
  let unansweredMs = 0;

  return async () => {
    if (transport.dtlsState !== 'connected') return 0;
    const stats = await Promise.all([transport.getStats(), video.getStats()]).catch(() => null);
    if (!stats) return 0;
    const [[connection], streams] = stats;
    const before = last;
    last = {
      sent: streams.find(({ type }) => type === 'outbound-rtp')?.packetCount ?? 0,
      heard: connection?.bytesReceived ?? 0,
      atMs: performance.now(),
    };
    // Nothing tells when in its stretch the first packet went, so that stretch is free.
    if (before.sent > 0 && last.sent > before.sent) {
      unansweredMs += Math.min(last.atMs - before.atMs, MAX_GAP_MS);
    }
    if (last.heard === before.heard) {
      if (unansweredMs >= MAX_UNANSWERED_MS) transport.close();
      return 0;
    }
    const deliveredMs = unansweredMs;
    unansweredMs = 0;
    return deliveredMs;
  };
}

import type { BroadcastState, EndReason } from '#protocol/stream/video.ts';

/** What the server said about the broadcast, and when by this browser's clock. */
export interface Report {
  state: BroadcastState;
  atMs: number;
}

/** After a longer break, such as a closed laptop, the model may not expect to be seen. */
export const RESUME_WITHIN_MS = 120_000;

const ACCIDENTS: EndReason[] = ['connection_lost', 'no_video', 'server_restarted'];

/** Why a broken webcam broadcast must stay off, or null if it may reconnect by itself. */
export function reasonToEnd(
  ours: { streamName: string | null; confirmedAtMs: number | null },
  { state, atMs }: Report,
): EndReason | null {
  if (state.stream_name === null) {
    const reason = state.last_end?.reason;
    if (reason && !ACCIDENTS.includes(reason)) return reason;
  } else if (state.stream_name !== ours.streamName) {
    return 'replaced';
  }
  return atMs - (ours.confirmedAtMs ?? 0) > RESUME_WITHIN_MS ? 'connection_lost' : null;
}

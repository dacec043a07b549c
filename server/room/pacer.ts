import { setTimeout as sleep } from 'node:timers/promises';

/** A timer runs a little late, and no line may be held for more than 100 ms. */
const MAX_GAP_MS = 98;
const GAP_MS_PER_VIEWER = 0.25;

/**
 * Holds the lines of a busy room so that they are checked, stored and sent together. A line after
 * a pause waits for nothing, and a small room, which is cheap to write to, hardly waits at all.
 */
export function createPacer(
  viewersOf: (roomId: number) => number,
): (roomId: number) => Promise<void> | undefined {
  const gaps = new Map<number, { ends: Promise<void>; hasWaiters: boolean }>();

  function startGap(roomId: number): void {
    const ms = Math.min(MAX_GAP_MS, Math.floor(viewersOf(roomId) * GAP_MS_PER_VIEWER));
    if (ms === 0) return;
    const gap = {
      hasWaiters: false,
      ends: sleep(ms).then(() => {
        gaps.delete(roomId);
        if (gap.hasWaiters) startGap(roomId);
      }),
    };
    gaps.set(roomId, gap);
  }

  return (roomId) => {
    const gap = gaps.get(roomId);
    if (!gap) return void startGap(roomId);
    gap.hasWaiters = true;
    return gap.ends;
  };
}

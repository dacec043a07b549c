import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { audienceChanged, type Audiences } from './audiences.ts';
import type { MediaNode } from './node.ts';
import type { Transmission } from './tables.ts';
import type { Transmissions } from './transmissions.ts';
import type { Workers } from './webrtc/workers.ts';

/** Confirms each change of audience once nothing can forward the epoch before it. */
export function confirmCuts(
  { db, bus, clock, jobs }: Platform,
  parts: {
    rows: Transmissions;
    audiences: Audiences;
    node: MediaNode;
    workers: Workers | undefined;
  },
): void {
  const { rows, audiences, node, workers } = parts;
  const isPast = (date: Date | null): boolean => (date?.getTime() ?? 0) <= clock.now();

  async function confirm(seen: Transmission): Promise<void> {
    const isOurs = node.follow(seen);
    if (!isPast(seen.fenced_until) || !(isOurs || isPast(seen.cut_due_at))) return;
    if (isOurs) await workers?.settled();
    await db.transaction(async (tx) => {
      const row = await rows.lock(tx, seen.model_id);
      if (row.epoch_number !== seen.epoch_number) return;
      await audiences.apply(tx, row, { type: 'cut.confirmed' });
    });
  }

  const uncut = db.root.selectFrom('transmissions').selectAll().where('cut_due_at', 'is not', null);
  const cuts = jobs.every(SECOND, 'stream cuts', async () => {
    const switching = await uncut.execute();
    // Every picture is cut before any is confirmed, and one room's failure holds up no other.
    for (const row of switching) node.follow(row);
    const failures: unknown[] = [];
    for (const row of switching) await confirm(row).catch((error) => failures.push(error));
    if (failures.length > 0) throw new AggregateError(failures, 'A cut could not be confirmed.');
  });
  cuts.onlyWhen(() => uncut);
  bus.subscribe(audienceChanged, cuts.run);
}

import { SECOND } from '#server/platform/clock.ts';

/** After a crash, work that was under way is taken up again this much later. */
export const LEASE_MS = 30 * SECOND;

/** Keeps a lease on a row for as long as `work` runs, so that no other process takes it. */
export async function whileRenewing(
  renew: () => Promise<unknown>,
  work: () => Promise<void>,
): Promise<void> {
  // A missed renewal at worst has the work done twice.
  const timer = setInterval(() => void renew().catch(() => {}), LEASE_MS / 3);
  await work().finally(() => clearInterval(timer));
}

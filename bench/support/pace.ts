import { setTimeout as sleep } from 'node:timers/promises';

/** Calls `act` evenly, and catches up if the machine falls behind. */
export async function atRate(
  perSecond: number,
  count: number,
  act: (index: number) => void,
): Promise<void> {
  const startMs = performance.now();
  for (let index = 0; index < count; index++) {
    const waitMs = startMs + (index * 1000) / perSecond - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    act(index);
  }
}

export async function until(
  what: string,
  isDone: () => boolean | Promise<boolean>,
  seconds = 60,
): Promise<void> {
  const deadline = performance.now() + seconds * 1000;
  while (!(await isDone())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(50);
  }
}

/** Like `Promise.all` over a map, with only some under way at a time. */
export async function inWaves<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
  size = 100,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += size)
    results.push(...(await Promise.all(items.slice(from, from + size).map(work))));
  return results;
}

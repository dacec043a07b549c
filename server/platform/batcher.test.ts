import { expect, test } from 'vitest';
import { createBatcher } from './batcher.ts';

/** Records each batch. `commit` stands for the database's own last step. */
function batcherWith(commit = async (_items) => {}) {
  const batches = [];
  const db = {
    async transaction(work) {
      const results = await work(undefined);
      await commit(results);
      return results;
    },
  };
  const enqueue = createBatcher(db, async (_tx, room, items) => {
    batches.push([room, ...items]);
    if (items.includes('bad')) throw new Error('bad item');
    return items;
  });
  const send = async (...pairs) =>
    (await Promise.allSettled(pairs.map(([room, item]) => enqueue(room, item)))).map(
      ({ value, reason }) => value ?? reason.message,
    );
  return { batches, send };
}

test("what arrives together or during a room's transaction shares one, and rooms do not wait", async () => {
  let finish;
  const slowCommit = new Promise((resolve) => (finish = resolve));
  const { batches, send } = batcherWith((items) => items.includes('a') && slowCommit);
  const first = send([1, 'a'], [1, 'b']);
  expect(await send([2, 'c'])).toEqual(['c']);
  const second = send([1, 'd']);
  expect(await send([2, 'e'])).toEqual(['e']);
  const third = send([1, 'f']);
  finish();
  expect(await Promise.all([first, second, third])).toEqual([['a', 'b'], ['d'], ['f']]);
  expect(batches).toEqual([
    [1, 'a', 'b'],
    [2, 'c'],
    [2, 'e'],
    [1, 'd', 'f'],
  ]);
});

test('a bad item fails alone', async () => {
  const { send } = batcherWith();
  expect(await send([1, 'a'], [1, 'b'], [1, 'bad'], [1, 'c'])).toEqual(['a', 'b', 'bad item', 'c']);
});

test('a batch whose commit went unanswered is not run again', async () => {
  const { batches, send } = batcherWith(async (items) => {
    if (items.length > 1) throw new Error('connection lost');
  });
  expect(await send([1, 'a'], [1, 'b'])).toEqual(['connection lost', 'connection lost']);
  expect(batches).toHaveLength(1);
});

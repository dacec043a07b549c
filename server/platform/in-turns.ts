import { setImmediate as nextPass } from 'node:timers/promises';

/**
 * Makes `work` run one turn at a time. A call resolves after a turn that began later than the call,
 * and all the calls made during one turn share the next.
 */
export function inTurns<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  return () => {
    if (next) return next;
    const turn = last.then(() => {
      next = undefined;
      return work();
    });
    last = turn.catch(() => {});
    return (next = turn);
  };
}

/**
 * Lets a crowd that asks the same question share a query, as when a room reconnects. Unlike a
 * cache, it never gives an answer that is older than the question. Callers must not change it.
 */
export function sharedRead<Question, Answer>(
  read: (question: Question) => Promise<Answer>,
): (question: Question) => Promise<Answer> {
  const open = new Map<string, { ask: () => Promise<Answer>; askers: number }>();
  return async (question) => {
    const key = JSON.stringify(question);
    const shared = open.get(key) ?? { ask: inTurns(() => read(question)), askers: 0 };
    open.set(key, shared);
    shared.askers++;
    try {
      return await shared.ask();
    } finally {
      if (--shared.askers === 0) open.delete(key);
    }
  };
}

const BATCH_SIZE = 200;

export interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/** Hands `settle` the calls of one pass of the event loop, and then those made while it ran. */
export function queueInBatches<Key, Item, Result>(
  settle: (key: Key, batch: Waiting<Item, Result>[]) => Promise<void>,
): (key: Key, item: Item) => Promise<Result> {
  const queues = new Map<Key, Waiting<Item, Result>[]>();

  async function drain(key: Key, queue: Waiting<Item, Result>[]): Promise<void> {
    queues.set(key, queue);
    while (queue.length > 0) {
      await nextPass();
      await settle(key, queue.splice(0, BATCH_SIZE));
    }
    queues.delete(key);
  }

  return (key, item) =>
    new Promise((resolve, reject) => {
      const queue = queues.get(key);
      if (queue) queue.push({ item, resolve, reject });
      else void drain(key, [{ item, resolve, reject }]);
    });
}

/** Lets a crowd with different questions share a query. `answer` gives a result for each item. */
export function inBatches<Item, Result>(
  answer: (items: Item[]) => Promise<Result[]>,
): (item: Item) => Promise<Result> {
  const ask = queueInBatches<null, Item, Result>(async (_, batch) => {
    try {
      const results = await answer(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  });
  return (item) => ask(null, item);
}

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

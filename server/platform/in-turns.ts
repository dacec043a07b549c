/**
 * Makes `work` run one turn at a time. A call resolves after a turn that began later than the call,
 * and all the calls made during one turn share the next.
 */
export function inTurns(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let next: Promise<void> | undefined;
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

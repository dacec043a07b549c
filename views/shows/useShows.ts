import { useSelector } from '@xstate/react';
import { createContext, use, useEffect, useState } from 'react';
import type { ActorRefFrom, SnapshotFrom } from 'xstate';
import type { limitedMachine } from '#machines/shows/limited.machine.ts';
import type { privateMachine } from '#machines/shows/private.machine.ts';
import type { spyMachine } from '#machines/shows/spy.machine.ts';
import type { tipSplitMachine } from '#machines/shows/tip-split.machine.ts';

export interface ShowActors {
  private: ActorRefFrom<typeof privateMachine>;
  spy: ActorRefFrom<typeof spyMachine>;
  limited: ActorRefFrom<typeof limitedMachine>;
  tipSplit: ActorRefFrom<typeof tipSplitMachine>;
}

export const ShowsContext = createContext<ShowActors | undefined>(undefined);

/** One of the viewer's charts. A model in their own room has none. */
export function useShow<Name extends keyof ShowActors>(
  name: Name,
): [SnapshotFrom<ShowActors[Name]> | undefined, ShowActors[Name]['send']] {
  const actor = use(ShowsContext)?.[name];
  const snapshot = useSelector(actor, (current: unknown) => current);
  return [snapshot as SnapshotFrom<ShowActors[Name]> | undefined, actor?.send ?? (() => {})];
}

/** Whole seconds since `mark` last changed. */
export function useSecondsSince(mark: unknown): number {
  const [count, setCount] = useState({ mark, seconds: 0 });
  useEffect(() => {
    const since = performance.now();
    const tick = (): void =>
      setCount({ mark, seconds: Math.round((performance.now() - since) / 1000) });
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, [mark]);
  return count.mark === mark ? count.seconds : 0;
}

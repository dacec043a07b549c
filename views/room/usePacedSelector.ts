import { useCallback, useSyncExternalStore } from 'react';
import type { AnyActorRef, SnapshotFrom } from 'xstate';

/** Under the server's longest batch, so that a large room's lines wait no second time. */
const GAP_MS = 80;

/** Like `useSelector`. A change after a pause is drawn at once, and a burst a dozen times a second. */
export function usePacedSelector<Actor extends AnyActorRef, Part>(
  actor: Actor,
  select: (snapshot: SnapshotFrom<Actor>) => Part,
): Part {
  const subscribe = useCallback(
    (draw: () => void) => {
      let gap: ReturnType<typeof setTimeout> | undefined;
      let isStale = false;
      function onChange(): void {
        isStale = gap !== undefined;
        if (isStale) return;
        gap = setTimeout(() => {
          gap = undefined;
          if (isStale) onChange();
        }, GAP_MS);
        draw();
      }
      const subscription = actor.subscribe(onChange);
      return () => {
        subscription.unsubscribe();
        clearTimeout(gap);
      };
    },
    [actor],
  );
  return useSyncExternalStore(subscribe, () => select(actor.getSnapshot() as SnapshotFrom<Actor>));
}

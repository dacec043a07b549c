import { useSelector } from '@xstate/react';
import { createContext, use } from 'react';
import type { ActorRefFrom } from 'xstate';
import { expectedOf, type swipeLibraryMachine } from '#machines/browse/swipe-library.machine.ts';
import type { SwipeChange, SwipeLibrary } from '#protocol/browse/swipe.ts';

export const LibraryContext = createContext<ActorRefFrom<typeof swipeLibraryMachine> | null>(null);

export interface LibraryControl {
  library: SwipeLibrary;
  change: (change: SwipeChange) => void;
  setFlag: (name: keyof SwipeLibrary['flags'], isOn: boolean) => void;
}

export function useLibrary(): LibraryControl {
  const actor = use(LibraryContext);
  if (!actor) throw new Error('useLibrary was called outside the swipe feed.');
  const library = expectedOf(useSelector(actor, ({ context }) => context));
  const change = (change: SwipeChange): void => actor.send({ type: 'library.change', change });
  return {
    library,
    change,
    setFlag: (name, isOn) =>
      change({ type: 'prefer', preferences: { flags: { ...library.flags, [name]: isOn } } }),
  };
}

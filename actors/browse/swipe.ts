import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { recall, remember } from '#actors/shell/storage.ts';
import { swipeLibraryMachine } from '#machines/browse/swipe-library.machine.ts';
import { swipeMachine } from '#machines/browse/swipe.machine.ts';
import { isLoggedIn } from '#protocol/account/rules.ts';
import {
  applyChange,
  EMPTY_LIBRARY,
  swipeLibrary,
  swipeRoutes,
  type SwipeLibrary,
} from '#protocol/browse/swipe.ts';

const guestLibrary = (): SwipeLibrary =>
  swipeLibrary.safeParse(recall('swipe')).data ?? EMPTY_LIBRARY;

export function bindSwipeLibrary(app: App): typeof swipeLibraryMachine {
  const isMember = isLoggedIn(app.identity().user);
  return swipeLibraryMachine.provide({
    actors: {
      load: fromPromise(async ({ signal }) =>
        isMember ? (await app.api(swipeRoutes.library, { signal })).library : guestLibrary(),
      ),
      save: fromPromise(async ({ input: body }) => {
        if (isMember) return (await app.api(swipeRoutes.change, { body })).library;
        const library = applyChange(guestLibrary(), body, Date.now());
        remember('swipe', library);
        return library;
      }),
    },
    actions: { toastFailure: (_, { error }) => app.toastFailure(error) },
  });
}

export interface FeedHooks {
  onHide: (id: number) => void;
  onArrive: (id: number, isNearEnd: boolean) => void;
}

export const bindSwipe = ({ onHide, onArrive }: FeedHooks): typeof swipeMachine =>
  swipeMachine.provide({
    actions: {
      hide: (_, { id = 0 }) => onHide(id),
      arrive: (_, { id = 0, isNearEnd }) => onArrive(id, isNearEnd),
    },
  });

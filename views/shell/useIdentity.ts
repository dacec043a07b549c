import { useSelector } from '@xstate/react';
import { isLoggedIn } from '#protocol/account/rules.ts';
import type { Identity } from '#protocol/account/user.ts';
import { useApp } from './useApp.ts';

/** The visitor, guest or not. A page is mounted afresh when another user logs in. */
export function useIdentity(): Identity {
  return useSelector(useApp().auth, ({ context }) => context.identity);
}

export function useIsLoggedIn(): boolean {
  return useSelector(useApp().auth, ({ context }) => isLoggedIn(context.identity.user));
}

/** It stays true while a suspended member logs out, so that no page shows in between. */
export function useIsSuspended(): boolean {
  return useSelector(useApp().auth, (auth) =>
    auth.hasTag('leaving')
      ? auth.context.identity.user.suspension_date !== null
      : auth.hasTag('suspended'),
  );
}

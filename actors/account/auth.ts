import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { authMachine } from '#machines/account/auth.machine.ts';
import { accountEvents } from '#protocol/account/events.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { houseEvents } from '#protocol/houses/events.ts';

export function bindAuth(app: App): typeof authMachine {
  return authMachine.provide({
    actors: {
      fetchIdentity: fromPromise(({ signal }) => app.api(accountRoutes.current, { signal })),
      logOut: fromPromise(async () => {
        const { redirect } = await app.api(accountRoutes.logout, {});
        return { redirect };
      }),
      hearServer: fromCallback(({ sendBack }) => {
        const reload = (): void => sendBack({ type: 'auth.reload' });
        const stops = [
          app.onLobbyEvent(accountEvents.logout, reload),
          // A new resident needs the way to their cameras at once.
          app.onLobbyEvent(houseEvents.changed, () => app.identity().user.hasHouse || reload()),
        ];
        return () => stops.forEach((stop) => stop());
      }),
    },
    actions: {
      offerNewUsername: () => app.openModal({ name: 'changeUsername' }),
      leave: (_, { redirect }) => (redirect ? location.assign(redirect) : location.reload()),
      toastFailure: (_, { error }) => app.toastFailure(error),
    },
  });
}

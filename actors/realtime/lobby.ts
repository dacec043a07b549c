import type { App } from '#actors/shell/app.ts';
import { lobbySocketMachine } from '#machines/realtime/lobby-socket.machine.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { socketActors } from './socket.ts';

export function bindLobbySocket(app: App): typeof lobbySocketMachine {
  return lobbySocketMachine.provide({
    actors: socketActors(app),
    actions: {
      reportFailure() {
        // When the whole network is down this fails too, and there is nobody to tell.
        app.api(shellRoutes.logSocketFailure, { body: { server: location.host } }).catch(() => {});
      },
      offerReload: () =>
        app.toast({
          appearance: 'info',
          text: { key: 'shell:toasts.newVersion' },
          sticky: true,
          action: 'reload',
        }),
      showMessage: (_, { text }) => app.toast({ appearance: 'info', text, sticky: true }),
      reloadPage: () => app.reloadPage(),
      reloadState: () => app.auth.send({ type: 'auth.reload' }),
    },
  });
}

import { createActor, fromCallback, fromPromise, type AnyActorRef } from 'xstate';
import { bindAuth } from '#actors/account/auth.ts';
import { bindSettings } from '#actors/account/settings.ts';
import { bindWallet } from '#actors/billing/wallet.ts';
import { onSocketEvent } from '#actors/realtime/events.ts';
import { bindLobbySocket } from '#actors/realtime/lobby.ts';
import { appMachine, type AppChild } from '#machines/shell/app.machine.ts';
import { modalsMachine } from '#machines/shell/modals.machine.ts';
import { reloadMachine } from '#machines/shell/reload.machine.ts';
import { toastsMachine } from '#machines/shell/toasts.machine.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import type { App } from './app.ts';
import { createInspector, type Inspector } from './inspector.ts';
import { landing } from './landing.ts';

/** What the entry point supplies. */
export interface Host extends Pick<App, 'api' | 'version' | 'navigate' | 'showLanguage'> {
  describeFailure: (error: unknown) => string;
}

function bindRoot(app: App, inspector: Inspector): typeof appMachine {
  const [id, ssr, custom_promo_test] = ['id', 'ssr', 'custom_promo_test'].map((name) =>
    landing.get(name)?.slice(0, 200),
  );
  return appMachine.provide({
    actors: {
      fetchConfig: fromPromise(async ({ signal }) => {
        const query = { id, ssr, custom_promo_test };
        const config = await app.api(shellRoutes.siteConfig, { query, signal });
        inspector.setDemo(config.demo !== null);
        return config;
      }),
      fetchIdentity: fromPromise(({ signal }) => app.api(accountRoutes.current, { signal })),
      fetchOffers: fromPromise(async ({ signal }) => {
        const [promos, pending] = await Promise.all([
          app.api(billingRoutes.promos, { query: { advert_id: id }, signal }),
          app.api(billingRoutes.pending, { signal }),
        ]);
        return { promo: promos.default, pendingOrders: pending.orders };
      }),
      watchNetwork: fromCallback(({ sendBack }) => {
        const report = (): void => sendBack({ type: 'network.restored' });
        addEventListener('online', report);
        return () => removeEventListener('online', report);
      }),
      watchIdentity: fromCallback(({ sendBack }) =>
        app.onIdentity(() => sendBack({ type: 'identity.changed' })),
      ),
      toasts: toastsMachine,
      modals: modalsMachine,
      reload: reloadMachine.provide({ actions: { reloadPage: () => location.reload() } }),
      auth: bindAuth(app),
      settings: bindSettings(app),
      lobbySocket: bindLobbySocket(app),
      wallet: bindWallet(app),
    },
  });
}

function started<Thing>(name: string, thing: Thing | undefined): Thing {
  if (thing === undefined) throw new Error(`The app's ${name} was used before start-up ended.`);
  return thing;
}

/** Starts the root chart. */
export function startApp({ describeFailure, ...host }: Host): App {
  const inspector = createInspector();
  const child = <Ref extends AnyActorRef>(name: AppChild): Ref =>
    started(name, root.system.get(name) as Ref | undefined);

  const app: App = {
    ...host,
    inspect: inspector.inspect,
    get root() {
      return root;
    },
    get auth() {
      return child<App['auth']>('auth');
    },
    get settings() {
      return child<App['settings']>('settings');
    },
    get wallet() {
      return child<App['wallet']>('wallet');
    },
    get lobby() {
      return child<App['lobby']>('lobbySocket');
    },
    get toasts() {
      return child<App['toasts']>('toasts');
    },
    get modals() {
      return child<App['modals']>('modals');
    },

    config: () => started('configuration', app.root.getSnapshot().context.config),
    identity: () => app.auth.getSnapshot().context.identity,
    onIdentity(listener) {
      const heard = app.auth.on('identity.changed', ({ identity, previous }) =>
        listener(identity, previous),
      );
      return () => heard.unsubscribe();
    },
    onLobbyEvent: (event, listener) => onSocketEvent(app.lobby, event, listener),

    toast: (toast) => app.toasts.send({ type: 'toast.show', toast }),
    toastFailure(error) {
      app.toast({ appearance: 'error', text: describeFailure(error) });
      const isOutOfDate =
        shellRefusals.login_required.is(error) || shellRefusals.suspended.is(error);
      if (isOutOfDate) app.auth.send({ type: 'auth.reload' });
    },
    openModal: (modal) => app.modals.send({ type: 'modal.open', modal }),
    reloadPage: () => child('reload').send({ type: 'page.reload' }),
    holdPage() {
      let isHeld = true;
      child('reload').send({ type: 'page.hold' });
      return () => {
        if (isHeld) child('reload').send({ type: 'page.release' });
        isHeld = false;
      };
    },
  };

  const root = createActor(bindRoot(app, inspector), { inspect: app.inspect });
  root.start();
  return app;
}

import { assign, setup, type AnyActorLogic } from 'xstate';
import type { Identity } from '#protocol/account/user.ts';
import type { Order, Product } from '#protocol/billing/routes.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';
import { unbound, unboundActivity } from '../unbound.ts';

export interface Offers {
  promo: Product | null;
  pendingOrders: Order[];
}

export interface AppContext {
  config?: SiteConfig;
  /** Who was here at start-up. From then on `auth` knows. */
  identity?: Identity;
  offers: Offers;
  error?: unknown;
}

export type AppEvent =
  { type: 'app.retry' } | { type: 'network.restored' } | { type: 'identity.changed' };

const NO_OFFERS: Offers = { promo: null, pendingOrders: [] };

/** Another chart, which `actors/` provides already bound. */
const child = (): AnyActorLogic => unboundActivity();

export type AppChild =
  'toasts' | 'modals' | 'reload' | 'auth' | 'settings' | 'lobbySocket' | 'wallet';

/** Starts a child that the whole tab can find by its name. */
const run = <Name extends AppChild>(name: Name) => ({
  id: name,
  src: name,
  systemId: name,
  input: ({ context }: { context: AppContext }) => ({ identity: context.identity }),
});

export const appMachine = setup({
  types: {
    context: {} as AppContext,
    events: {} as AppEvent,
    tags: {} as 'starting' | 'failed' | 'running',
  },
  actors: {
    fetchConfig: unbound<SiteConfig>(),
    fetchIdentity: unbound<Identity>(),
    fetchOffers: unbound<Offers>(),
    watchNetwork: unboundActivity(),
    watchIdentity: unboundActivity(),
    toasts: child(),
    modals: child(),
    reload: child(),
    auth: child(),
    settings: child(),
    lobbySocket: child(),
    wallet: child(),
  },
  actions: { remember: assign((_, facts: Partial<AppContext>) => facts) },
}).createMachine({
  id: 'app',
  description: 'Starts the site in a tab, and keeps running what every page needs.',
  context: { offers: NO_OFFERS },
  initial: 'configuring',
  states: {
    configuring: {
      description: 'Asking for the site’s name and settings, which every later call depends on.',
      tags: 'starting',
      invoke: {
        id: 'fetchConfig',
        src: 'fetchConfig',
        onDone: {
          target: 'identifying',
          actions: { type: 'remember', params: ({ event }) => ({ config: event.output }) },
        },
        onError: {
          target: 'failed',
          actions: { type: 'remember', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    identifying: {
      description: 'Asking who the visitor is.',
      tags: 'starting',
      invoke: {
        id: 'fetchIdentity',
        src: 'fetchIdentity',
        onDone: {
          target: 'running',
          actions: { type: 'remember', params: ({ event }) => ({ identity: event.output }) },
        },
        onError: {
          target: 'failed',
          actions: { type: 'remember', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    failed: {
      description: 'The page says why, and tries again on request or when the network returns.',
      tags: 'failed',
      invoke: { id: 'watchNetwork', src: 'watchNetwork' },
      on: { 'app.retry': 'configuring', 'network.restored': 'configuring' },
    },
    running: {
      description: 'Pages are shown and the lobby socket is open.',
      tags: 'running',
      invoke: [
        run('toasts'),
        run('modals'),
        run('reload'),
        run('auth'),
        run('settings'),
        run('lobbySocket'),
        run('wallet'),
        { id: 'watchIdentity', src: 'watchIdentity' },
      ],
      on: { 'identity.changed': '.fetchingOffers' },
      initial: 'fetchingOffers',
      states: {
        fetchingOffers: {
          description: 'Fetching the promotion and any unsettled payments. No page waits for them.',
          entry: { type: 'remember', params: { offers: NO_OFFERS } },
          invoke: {
            id: 'fetchOffers',
            src: 'fetchOffers',
            onDone: {
              target: 'settled',
              actions: { type: 'remember', params: ({ event }) => ({ offers: event.output }) },
            },
            onError: { description: 'The site works without them.', target: 'settled' },
          },
        },
        settled: { description: 'Start-up is complete.' },
      },
    },
  },
});

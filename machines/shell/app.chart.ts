import type { Identity } from '#protocol/account/user.ts';
import type { Product } from '#protocol/billing/routes.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';
import { defineChart } from '../testing/chart.ts';
import { appMachine } from './app.machine.ts';

const config = { version: '1.0.0' } as SiteConfig;
const identity = { user: { username: 'guest_1' } } as Identity;
const offers = { promo: { tokens: 100 } as Product, pendingOrders: [] };

export default defineChart(appMachine, {
  title: 'Start-up',
  area: 'shell',
  side: 'client',
  talksTo: { API: 'Fetches the configuration, the visitor and their offers' },
  starts: [
    'toasts',
    'modals',
    'reload',
    'auth',
    'settings',
    'lobbySocket',
    'wallet',
    'resource',
    'listing',
    'room',
    'console',
    'tester',
  ],

  calls: {
    fetchConfig: { words: 'Fetch the site’s configuration', outputs: { ok: config } },
    fetchIdentity: { words: 'Fetch the visitor', outputs: { ok: identity } },
    fetchOffers: { words: 'Fetch promotions and pending payments', outputs: { ok: offers } },
    watchNetwork: { words: 'Watch the network', sends: ['network.restored'] },
    watchIdentity: { words: 'Watch for a login', sends: ['identity.changed'] },
    toasts: { words: 'Toasts' },
    modals: { words: 'Dialogs' },
    reload: { words: 'Reloading' },
    auth: { words: 'Login state' },
    settings: { words: 'Settings' },
    lobbySocket: { words: 'The lobby socket' },
    wallet: { words: 'The balance' },
  },
  view: ({ offers }) => offers.promo !== null,
  words: {
    'app.retry': 'The visitor tries again',
    'network.restored': 'The network returns',
    'identity.changed': 'The visitor’s details change',
  },

  states: {
    configuring: { shows: 'starting', runs: 'fetchConfig' },
    identifying: { shows: 'starting', runs: 'fetchIdentity' },
    failed: { shows: 'failed', runs: 'watchNetwork' },
    running: {
      shows: 'running',
      runs: [
        'toasts',
        'modals',
        'reload',
        'auth',
        'settings',
        'lobbySocket',
        'wallet',
        'watchIdentity',
      ],
    },
    'running.fetchingOffers': {
      runs: 'fetchOffers',
      check: ({ context }) => context.offers.promo === null,
    },
    'running.settled': {},
  },
  rules: {
    'Start-up loads the configuration, then the visitor, then opens the lobby socket': [
      { when: 'start', then: 'configuring', does: 'fetchConfig' },
      { when: 'fetchConfig.done', then: 'identifying', does: 'fetchIdentity' },
      {
        when: 'fetchIdentity.done',
        then: 'running.fetchingOffers',
        does: ['lobbySocket', 'fetchOffers'],
        check: ({ did }) => did('auth', { identity }),
      },
    ],
    'A failed start says why and can be tried again': [
      {
        when: ['fetchConfig.error', 'fetchIdentity.error'],
        then: 'failed',
        check: ({ context, event }) => context.error === event.error,
      },
      { given: 'failed', when: ['app.retry', 'network.restored'], then: 'configuring' },
    ],
    'The site works with or without its offers': [
      {
        when: 'fetchOffers.done',
        then: 'running.settled',
        check: ({ context }) => context.offers.promo?.tokens === 100,
      },
      { when: 'fetchOffers.error', then: 'running.settled', does: [] },
    ],
    'Offers belong to one visitor': {
      when: 'identity.changed',
      then: 'running.fetchingOffers',
      does: 'fetchOffers',
    },
  },
  invariants: {
    'A tab has one lobby socket': ({ count }) => count('lobbySocket') <= 1,
    'No page is shown without the configuration': ({ shows, context }) =>
      !shows('running') || context.config !== undefined,
  },
});

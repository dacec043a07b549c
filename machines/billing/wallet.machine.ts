import { assign, setup } from 'xstate';
import type { Membership } from '#protocol/account/user.ts';
import type { Balance } from '#protocol/billing/events.ts';
import { unbound, unboundActivity } from '../unbound.ts';

export interface WalletContext extends Balance {
  membership: Membership;
}

type Report = Balance & { membership?: Membership };

export type WalletEvent =
  | { type: 'wallet.opened'; tokens: number; membership: Membership }
  | { type: 'wallet.closed' }
  | { type: 'wallet.reported'; report: Report }
  | { type: 'wallet.doubted' };

/** Below every version that the server gives, as the figure from a login carries none. */
const EMPTY: WalletContext = { tokens: 0, version: -1, membership: null };

export const walletMachine = setup({
  types: { context: {} as WalletContext, events: {} as WalletEvent },
  actors: { listen: unboundActivity(), fetchBalance: unbound<Balance>() },
  delays: { checkRetry: 5000 },
  actions: {
    keepIfNewer: assign(({ context }, { tokens, version, membership }: Report) =>
      version < context.version
        ? {}
        : { tokens, version, ...(membership !== undefined && { membership }) },
    ),
  },
}).createMachine({
  id: 'wallet',
  description: 'The balance in view. It is always a figure from the server, never a sum of ours.',
  context: EMPTY,
  invoke: { id: 'listen', src: 'listen' },
  initial: 'guest',
  on: {
    'wallet.opened': {
      description: 'A member has logged in.',
      target: '.member.current',
      actions: assign(({ event: { tokens, membership } }) => ({ ...EMPTY, tokens, membership })),
    },
  },
  states: {
    guest: { description: 'A guest has no tokens.', entry: assign(EMPTY) },
    member: {
      description: 'A newer report replaces the balance at once. An older one is ignored.',
      initial: 'current',
      on: {
        'wallet.closed': 'guest',
        'wallet.reported': {
          actions: { type: 'keepIfNewer', params: ({ event }) => event.report },
        },
        'wallet.doubted': { description: 'A report may have been missed.', target: '.checking' },
      },
      states: {
        current: { description: 'The balance is up to date.' },
        checking: {
          description: 'Asking the server for the balance. The last one stays in view.',
          invoke: {
            id: 'fetchBalance',
            src: 'fetchBalance',
            onDone: {
              target: 'current',
              actions: { type: 'keepIfNewer', params: ({ event }) => event.output },
            },
            onError: 'stale',
          },
        },
        stale: {
          description: 'The server could not be asked. We will ask again shortly.',
          after: { checkRetry: 'checking' },
        },
      },
    },
  },
});

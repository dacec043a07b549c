import { assign, setup } from 'xstate';
import type { TicketOutcome } from '#protocol/shows/records.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

/** What is being bought, as it was shown. */
export interface LimitedOrder {
  item: 'ticket' | 'recording';
  showId: number;
  price: number;
  /** Trying again uses the same idempotency key. */
  key: string;
}

export interface LimitedContext {
  isGuest: boolean;
  order: LimitedOrder | undefined;
  error: unknown;
}

export type LimitedEvent =
  | { type: 'limited.open'; order: LimitedOrder }
  | { type: 'limited.confirm' | 'limited.close' }
  /** These come from the server, also when another tab or an earlier page bought the ticket. */
  | { type: 'ticket.held' | 'show.started' | 'ticket.gone' }
  | { type: 'limited.ended'; outcome: TicketOutcome };

const ended = {
  target: 'outside',
  actions: {
    type: 'toastEnded',
    params: ({ event }: { event: { outcome: TicketOutcome } }) => ({ outcome: event.outcome }),
  },
} as const;

export const limitedMachine = setup({
  types: {
    input: {} as { isGuest: boolean },
    context: {} as LimitedContext,
    events: {} as LimitedEvent,
    tags: {} as 'asking' | 'busy' | 'holding' | 'watching',
  },
  actors: {
    hearLimited: unboundActivity(),
    holdPage: unboundActivity(),
    buy: unbound<unknown, LimitedOrder | undefined>(),
  },
  guards: { isGuest: ({ context }) => context.isGuest },
  actions: {
    askToLogIn: effect(),
    announceInChat: effect(),
    toastBought: effect<{ item: LimitedOrder['item'] | undefined }>(),
    toastEnded: effect<{ outcome: TicketOutcome }>(),
    forgetOrder: assign({ order: undefined, error: undefined }),
  },
}).createMachine({
  id: 'limited',
  description: 'A viewer buys into a ticket show and watches it. The server holds the tokens.',
  context: ({ input }) => ({ ...input, order: undefined, error: undefined }),
  invoke: { id: 'hearLimited', src: 'hearLimited' },
  type: 'parallel',
  states: {
    seat: {
      description: 'Whether the viewer is in the show.',
      initial: 'outside',
      states: {
        outside: {
          description: 'The viewer has no ticket.',
          on: { 'ticket.held': 'holding', 'show.started': 'watching' },
        },
        holding: {
          description: 'The viewer has a ticket, and the show has not begun.',
          tags: 'holding',
          on: { 'show.started': 'watching', 'limited.ended': ended, 'ticket.gone': 'outside' },
        },
        watching: {
          description: 'The show is on, and no update reloads the page.',
          tags: 'watching',
          entry: 'announceInChat',
          invoke: { id: 'holdPage', src: 'holdPage' },
          on: { 'limited.ended': ended, 'ticket.gone': 'outside' },
        },
      },
    },
    purchase: {
      description: 'Buying a ticket, or the recording.',
      initial: 'closed',
      states: {
        closed: {
          description: 'The offer is in view. A guest who takes it is told to log in.',
          entry: 'forgetOrder',
          on: {
            'limited.open': [
              { guard: 'isGuest', actions: 'askToLogIn' },
              { target: 'confirming', actions: assign({ order: ({ event }) => event.order }) },
            ],
          },
        },
        confirming: {
          description: 'The dialog shows the price, and when it is refunded.',
          tags: 'asking',
          on: { 'limited.confirm': 'paying', 'limited.close': 'closed', 'limited.ended': 'closed' },
        },
        paying: {
          description: 'Waiting for the server, which refuses any other price or show.',
          tags: ['asking', 'busy'],
          invoke: {
            id: 'buy',
            src: 'buy',
            input: ({ context }) => context.order,
            onDone: {
              target: 'closed',
              actions: {
                type: 'toastBought',
                params: ({ context }) => ({ item: context.order?.item }),
              },
            },
            onError: {
              target: 'confirming',
              actions: assign({ error: ({ event }) => event.error }),
            },
          },
        },
      },
    },
  },
});

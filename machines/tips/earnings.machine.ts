import { assign, setup } from 'xstate';
import type { Earnings } from '#protocol/tips/events.ts';
import { RECENT_TIPS } from '#protocol/tips/rules.ts';
import { unbound, unboundActivity } from '../unbound.ts';

export type EarningsEvent =
  { type: 'earnings.reported'; report: Earnings } | { type: 'earnings.reload' };

/** Answers and live reports can overtake each other, so neither simply replaces the other. */
function merge(held: Earnings | undefined, report: Earnings): Earnings {
  const byId = new Map([...(held?.tips ?? []), ...report.tips].map((tip) => [tip.id, tip]));
  const tips = [...byId.values()].sort((a, b) => b.id - a.id).slice(0, RECENT_TIPS);
  return { ...(held && held.version > report.version ? held : report), tips };
}

export const earningsMachine = setup({
  types: {
    context: {} as { earnings: Earnings | undefined; error: unknown },
    events: {} as EarningsEvent,
    tags: {} as 'failed',
  },
  actors: { listen: unboundActivity(), fetchEarnings: unbound<Earnings>() },
  delays: { refresh: 5 * 60 * 1000, retry: 10_000 },
  actions: {
    merge: assign(({ context }, report: Earnings) => ({
      earnings: merge(context.earnings, report),
    })),
  },
}).createMachine({
  id: 'earnings',
  description: "A model's earnings and latest tips, which change as each tip arrives.",
  context: { earnings: undefined, error: undefined },
  invoke: { id: 'listen', src: 'listen' },
  initial: 'loading',
  on: {
    'earnings.reported': { actions: { type: 'merge', params: ({ event }) => event.report } },
    'earnings.reload': '.loading',
  },
  states: {
    loading: {
      description: 'Asking the server. Any figures that we have stay in view.',
      invoke: {
        id: 'fetchEarnings',
        src: 'fetchEarnings',
        onDone: { target: 'live', actions: { type: 'merge', params: ({ event }) => event.output } },
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    live: {
      description: 'Up to date. We ask again now and then, so that "today" ends at midnight.',
      after: { refresh: 'loading' },
    },
    failed: {
      description: 'The server could not be asked. We will ask again shortly.',
      tags: 'failed',
      after: { retry: 'loading' },
    },
  },
});

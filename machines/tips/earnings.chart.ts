import type { Earnings } from '#protocol/tips/events.ts';
import { defineChart } from '../testing/chart.ts';
import { earningsMachine } from './earnings.machine.ts';

/** The state of things after a model's nth tip of 10 tokens, listing that tip alone. */
const after = (id: number): Earnings => ({
  ...{ day: '2027-01-01', today: 5 * id, total: 5 * id, version: id },
  tips: [{ id, sender_name: 'ann', tokens: 10, earned: 5, comment: '', created_at: '2027-01-01' }],
});

export default defineChart(earningsMachine, {
  title: "A model's earnings",
  area: 'tips',
  side: 'client',
  talksTo: { API: 'Fetches the earnings', lobbySocket: 'Hears v3.earnings.update' },

  events: { 'earnings.reported': { secondTip: { report: after(2) } } },
  calls: {
    listen: { words: 'Hear of new tips' },
    fetchEarnings: { words: 'Fetch the earnings', outputs: { firstTip: after(1) } },
  },
  view: ({ earnings }) => earnings?.tips.map(({ id }) => id) ?? [],
  words: {
    'earnings.reported': 'A tip arrives',
    'earnings.reload': 'The model retries, or the socket rejoins',
  },
  delays: {
    refresh: { words: 'the pause between refreshes', ms: 300_000 },
    retry: { words: 'the pause after a failure', ms: 10_000 },
  },

  states: {
    '*': { runs: 'listen' },
    loading: { runs: 'fetchEarnings' },
    live: { check: ({ context }) => context.earnings !== undefined },
    failed: { shows: 'failed' },
  },
  rules: {
    'The figures are fetched at the start, and again when they may be out of date': [
      {
        when: ['start', 'earnings.reload', 'after:refresh', 'after:retry'],
        then: 'loading',
        does: 'fetchEarnings',
      },
      {
        when: 'fetchEarnings.done',
        then: 'live',
        check: ({ context }) => context.earnings?.tips.at(-1)?.id === 1,
      },
      {
        when: 'fetchEarnings.error',
        then: 'failed',
        check: (s) => s.context.error === s.event.error,
      },
    ],
    'The model sees a tip and the new earnings at once': {
      when: 'earnings.reported',
      then: 'same',
      check: ({ context: { earnings } }) => earnings?.total === 10 && earnings.tips[0]?.id === 2,
    },
  },
  invariants: {
    'A slow answer never takes earnings away': ({ before, context }) =>
      (context.earnings?.total ?? 0) >= (before.earnings?.total ?? 0),
    'Each tip is listed once, newest first': ({ context }) =>
      ['', '1', '2', '2,1'].includes(context.earnings?.tips.map(({ id }) => id).join() ?? ''),
  },
});

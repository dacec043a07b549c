import { setup } from 'xstate';
import type { SpyQuote } from '#protocol/shows/routes.ts';
import type { ShowEnd } from '#protocol/shows/ticks.ts';
import { effect } from '../unbound.ts';

export type SpySeatEvent =
  { type: 'spy.end'; reason: ShowEnd } | { type: 'meter.paused' | 'meter.resumed' | 'meter.ended' };

/** Runs on the server, as pure steps. The meter does the billing, and times the preview. */
export const spySeatMachine = setup({
  types: { input: {} as SpyQuote, context: {} as SpyQuote, events: {} as SpySeatEvent },
  actions: {
    startMeter: effect<SpyQuote>(),
    stopMeter: effect<{ reason: ShowEnd }>(),
    admit: effect(),
    revoke: effect(),
    issueReceipt: effect(),
  },
}).createMachine({
  id: 'spySeat',
  description: 'One spy’s place in a private: its picture, and never its chat.',
  context: ({ input }) => input,
  initial: 'open',
  states: {
    open: {
      description: 'The price and the startup tip are the ones that the spy was shown.',
      initial: 'watching',
      entry: { type: 'startMeter', params: ({ context }) => context },
      on: {
        'spy.end': {
          description: 'The spy leaves, or the private ends.',
          actions: { type: 'stopMeter', params: ({ event }) => ({ reason: event.reason }) },
        },
        'meter.ended': 'ended',
      },
      states: {
        watching: {
          description: 'The media server sends the picture, and stops when this state is left.',
          entry: 'admit',
          exit: 'revoke',
          on: { 'meter.paused': 'paused' },
        },
        paused: {
          description: 'The spy is buying tokens, and gets no picture.',
          on: { 'meter.resumed': 'watching' },
        },
      },
    },
    ended: { description: 'It is settled.', type: 'final', entry: 'issueReceipt' },
  },
});

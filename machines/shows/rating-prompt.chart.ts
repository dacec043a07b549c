import type { ViewerMode } from '#protocol/room/records.ts';
import type { Receipt } from '#protocol/shows/records.ts';
import { defineChart } from '../testing/chart.ts';
import { ratingPromptMachine } from './rating-prompt.machine.ts';

const at = (mode: ViewerMode, seconds = 0, refundMinutes = 0) => ({
  ...{ mode, refundMinutes },
  nowMs: seconds * 1000,
});
const receipt = { tokens: 30 } as Receipt;
const idle = ['public', 'asking'] as const;
const hasWindow = ({ before }: { before: { longEnoughAtMs: number } }): boolean =>
  before.longEnoughAtMs === 300_000;

export default defineChart(ratingPromptMachine, {
  title: 'After a show',
  area: 'shows',
  side: 'client',
  talksTo: { room: 'Reports the viewer’s mode', privateShow: 'Sends the receipt' },

  events: {
    'mode.changed': {
      private: at('private'),
      spy: at('spy'),
      limited: at('limited'),
      limitedWithWindow: at('limited', 0, 5),
      backEarly: at('public', 119),
      backAt120: at('public', 120),
      backAt300: at('public', 300),
    },
    'receipt.issued': { paid: { receipt } },
  },
  calls: {
    hearModes: {
      words: 'Listen to the room, and remind a generous member who leaves it',
      sends: ['mode.changed', 'receipt.issued'],
    },
  },
  words: {
    'mode.changed': 'The viewer’s mode changes',
    'receipt.issued': 'The private’s receipt arrives',
    'prompt.close': 'The viewer rates, or closes the dialog',
  },
  guards: {
    isPublic: 'it is public',
    isPrivate: 'it is private',
    isLimited: 'it is limited',
    isPublicAfterLongStay: 'it is public, after a long enough stay',
  },

  states: {
    '*': { runs: 'hearModes' },
    public: {},
    inPrivate: {},
    inLimited: {},
    asking: { shows: 'asking' },
  },
  rules: {
    'Returning from a private opens the rating, with its receipt': [
      { when: 'start', then: 'public' },
      {
        given: idle,
        when: 'mode.changed:private',
        then: 'inPrivate',
        check: ({ context }) => !context.receipt,
      },
      {
        given: 'inPrivate',
        when: 'receipt.issued',
        then: 'same',
        check: ({ context }) => context.receipt === receipt,
      },
      {
        given: 'inPrivate',
        when: 'mode.changed:backEarly',
        then: 'asking',
        check: ({ context }) => context.mode === 'private',
      },
      { given: 'asking', when: 'prompt.close', then: 'public' },
    ],
    'Spying is not rated': { given: 'public', when: 'mode.changed:spy', then: 'same', does: [] },
    'A ticket show is rated after the larger of 120 seconds and its refund window': [
      {
        given: idle,
        when: ['mode.changed:limited', 'mode.changed:limitedWithWindow'],
        then: 'inLimited',
      },
      { given: 'inLimited', when: 'mode.changed:backEarly', then: 'public' },
      { given: 'inLimited', when: 'mode.changed:backAt120', if: hasWindow, then: 'public' },
      {
        given: 'inLimited',
        when: 'mode.changed:backAt120',
        if: (premise) => !hasWindow(premise),
        then: 'asking',
      },
      {
        given: 'inLimited',
        when: 'mode.changed:backAt300',
        then: 'asking',
        check: ({ context }) => context.mode === 'limited',
      },
    ],
  },
  invariants: {
    'Only a private has a receipt': ({ context }) => context.mode === 'private' || !context.receipt,
  },
});

import { defineChart, SKIP } from '../testing/chart.ts';
import { toastsMachine, type Toast } from './toasts.machine.ts';

type Shown = { toasts: Toast[] };

const hasOne = ({ before }: { before: Shown }): boolean => before.toasts.length === 1;
const hasSeveral = ({ before }: { before: Shown }): boolean => before.toasts.length > 1;

export default defineChart(toastsMachine, {
  title: 'Toasts',
  area: 'shell',
  side: 'client',

  events: {
    'toast.show': {
      brief: ({ toasts }) =>
        toasts.some(({ sticky }) => !sticky)
          ? SKIP
          : { toast: { appearance: 'success', text: 'Saved' } },
      sticky: { toast: { appearance: 'info', text: 'New version', sticky: true } },
    },
    'toast.dismiss': { oldest: ({ toasts: [oldest] }) => (oldest ? { id: oldest.id } : SKIP) },
    'toast.expired': 'raised',
  },
  view: ({ toasts }) => toasts.map(({ text }) => text),
  words: {
    'toast.show': 'A message arrives',
    'toast.dismiss': 'The visitor dismisses one',
    'toast.expired': 'A message’s time is up',
    'toasts.hold': 'The pointer or keyboard reaches a message',
    'toasts.release': 'It leaves again',
    'toasts.clear': 'The page clears them all',
  },
  guards: { isLastToast: 'it is the only one' },
  delays: { readingTime: { words: '2.5 seconds', ms: 2500 } },

  states: {
    empty: { check: ({ context }) => context.toasts.length === 0 },
    showing: {
      check: ({ context, waits }) =>
        waits('readingTime') === context.toasts.some(({ sticky }) => !sticky),
    },
    held: { check: ({ waits }) => !waits('readingTime') },
  },
  rules: {
    'A message shows at once': [
      {
        given: ['empty', 'showing'],
        when: 'toast.show',
        then: 'showing',
        check: ({ context, event }) => context.toasts.at(-1)?.text === (event.toast as Toast).text,
      },
      {
        given: 'held',
        when: 'toast.show',
        then: 'held',
        check: ({ context, event }) => context.toasts.at(-1)?.text === (event.toast as Toast).text,
      },
    ],
    'A message leaves when it is dismissed or its time is up, and takes no other with it': [
      { when: ['toast.dismiss', 'after:readingTime'], if: hasOne, then: 'empty' },
      {
        when: ['toast.dismiss', 'after:readingTime'],
        if: hasSeveral,
        then: 'showing',
        check: ({ before, context }) => context.toasts.length === before.toasts.length - 1,
      },
    ],
    'A message that is being read stays': [
      { given: 'showing', when: 'toasts.hold', then: 'held' },
      { given: 'held', when: 'toasts.release', then: 'showing' },
    ],
    'There are none at first, and a page can clear them all': {
      when: ['start', 'toasts.clear'],
      then: 'empty',
    },
  },
  invariants: {
    'A sticky message never leaves by itself': ({ step, before, context }) =>
      !step.startsWith('after:') ||
      before.toasts.every(
        (toast) => !toast.sticky || context.toasts.some(({ id }) => id === toast.id),
      ),
    'The same message never shows twice': ({ context: { toasts } }) =>
      new Set(toasts.map(({ text }) => text)).size === toasts.length,
  },
});

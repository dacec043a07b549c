import { assign, enqueueActions, setup } from 'xstate';

/** Finished words, or a key such as `room:banned` that the view translates. */
export type Text = string | { key: string; values?: Record<string, string | number> };

export interface ToastRequest {
  appearance: 'success' | 'error' | 'info' | 'warning';
  text: Text;
  /** Stays until it is dismissed. */
  sticky?: boolean;
  /** A button beside the text. */
  action?: 'reload';
}

export interface Toast extends ToastRequest {
  id: number;
}

export interface ToastsContext {
  toasts: Toast[];
  lastId: number;
}

export type ToastsEvent =
  | { type: 'toast.show'; toast: ToastRequest }
  | { type: 'toast.dismiss'; id: number }
  | { type: 'toast.expired'; id: number }
  | { type: 'toasts.hold' }
  | { type: 'toasts.release' }
  | { type: 'toasts.clear' };

const TOAST_MS = 2500;
const MAX_TOASTS = 4;

const timerOf = (toast: Toast): string => `toast-${toast.id}`;
const wording = ({ appearance, text }: ToastRequest): string => JSON.stringify([appearance, text]);

/** A repeat replaces its twin. Past the limit the oldest goes, sticky ones last. */
function withToast(toasts: Toast[], toast: Toast): Toast[] {
  const others = toasts.filter((shown) => wording(shown) !== wording(toast));
  const surplus = others.length >= MAX_TOASTS && (others.find((old) => !old.sticky) ?? others[0]);
  return [...others.filter((shown) => shown !== surplus), toast];
}

function toastsAfter({ toasts, lastId }: ToastsContext, event: ToastsEvent): Toast[] {
  if (event.type === 'toast.show') return withToast(toasts, { ...event.toast, id: lastId + 1 });
  return toasts.filter((toast) => !('id' in event) || toast.id !== event.id);
}

const stopLeaving = { type: 'stopTimers', params: 'leaving' } as const;

export const toastsMachine = setup({
  types: {
    context: {} as ToastsContext,
    events: {} as ToastsEvent,
  },
  guards: {
    isLastToast: ({ context, event }) =>
      'id' in event && context.toasts.every((toast) => toast.id === event.id),
  },
  delays: { readingTime: TOAST_MS },
  actions: {
    revise: assign(({ context, event }) => ({
      toasts: toastsAfter(context, event),
      lastId: context.lastId + (event.type === 'toast.show' ? 1 : 0),
    })),
    removeAll: assign({ toasts: [] }),
    startTimers: enqueueActions(({ context, enqueue }, which: 'all' | 'newest') => {
      for (const toast of context.toasts.slice(which === 'all' ? 0 : -1)) {
        if (toast.sticky) continue;
        enqueue.raise(
          { type: 'toast.expired', id: toast.id },
          { id: timerOf(toast), delay: 'readingTime' },
        );
      }
    }),
    stopTimers: enqueueActions(({ context, event, enqueue }, which: 'all' | 'leaving') => {
      const staying = which === 'all' ? [] : toastsAfter(context, event);
      for (const toast of context.toasts) {
        if (!staying.includes(toast)) enqueue.cancel(timerOf(toast));
      }
    }),
  },
}).createMachine({
  id: 'toasts',
  description: 'Short messages in a corner of the page.',
  context: { toasts: [], lastId: 0 },
  initial: 'empty',
  states: {
    empty: {
      description: 'No message is shown.',
      entry: 'removeAll',
      on: { 'toast.show': { target: 'showing', actions: 'revise' } },
    },
    showing: {
      description:
        'Each message leaves after 2.5 seconds, unless it is one that must be dismissed.',
      entry: { type: 'startTimers', params: 'all' },
      exit: { type: 'stopTimers', params: 'all' },
      on: {
        'toast.show': {
          actions: [stopLeaving, 'revise', { type: 'startTimers', params: 'newest' }],
        },
        'toast.expired': [{ guard: 'isLastToast', target: 'empty' }, { actions: 'revise' }],
        'toast.dismiss': [
          { guard: 'isLastToast', target: 'empty' },
          { actions: [stopLeaving, 'revise'] },
        ],
        'toasts.hold': 'held',
        'toasts.clear': 'empty',
      },
    },
    held: {
      description: 'The pointer or the keyboard is on a message, so none leaves by itself.',
      on: {
        'toast.show': { actions: 'revise' },
        'toast.dismiss': [
          { guard: 'isLastToast', target: 'empty' },
          { target: 'showing', actions: 'revise' },
        ],
        'toasts.release': 'showing',
        'toasts.clear': 'empty',
      },
    },
  },
});

import { assign, setup } from 'xstate';
import type { Settings, SettingsChange } from '#protocol/account/settings.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface SettingsContext {
  /** What the interface shows: the saved settings under the changes on their way. */
  values: Settings;
  saved: Settings;
  sending: SettingsChange;
  waiting: SettingsChange;
}

export type SettingsEvent =
  | { type: 'settings.change'; change: SettingsChange }
  /** They were changed elsewhere, or another user logged in. */
  | { type: 'settings.received'; settings: Settings };

function revise(context: SettingsContext, change: Partial<SettingsContext>): SettingsContext {
  const { saved, sending, waiting } = { ...context, ...change };
  return { saved, sending, waiting, values: { ...saved, ...sending, ...waiting } };
}

export const settingsMachine = setup({
  types: {
    input: {} as { identity: { settings: Settings } },
    context: {} as SettingsContext,
    events: {} as SettingsEvent,
  },
  actors: {
    save: unbound<Settings, SettingsChange>(),
    hearChanges: unboundActivity(),
  },
  guards: { hasWaitingChanges: ({ context }) => Object.keys(context.waiting).length > 0 },
  actions: {
    queue: assign(({ context }, change: SettingsChange) =>
      revise(context, { waiting: { ...context.waiting, ...change } }),
    ),
    takeWaiting: assign(({ context }) =>
      revise(context, { sending: context.waiting, waiting: {} }),
    ),
    keep: assign(({ context }, saved: Settings) => revise(context, { saved })),
    dropSent: assign(({ context }) => revise(context, { sending: {} })),
    toastFailure: effect<{ error: unknown }>(),
  },
}).createMachine({
  id: 'settings',
  description: 'The visitor’s preferences. A change shows at once and is saved behind the scenes.',
  context: ({ input }) => ({
    values: input.identity.settings,
    saved: input.identity.settings,
    sending: {},
    waiting: {},
  }),
  invoke: { id: 'hearChanges', src: 'hearChanges' },
  on: {
    'settings.change': { actions: { type: 'queue', params: ({ event }) => event.change } },
    'settings.received': { actions: { type: 'keep', params: ({ event }) => event.settings } },
  },
  initial: 'saved',
  states: {
    saved: {
      description: 'What is shown is what is stored.',
      always: { guard: 'hasWaitingChanges', target: 'saving', actions: 'takeWaiting' },
    },
    saving: {
      description: 'One change is being stored and later ones wait. A refused change is undone.',
      invoke: {
        id: 'save',
        src: 'save',
        input: ({ context }) => context.sending,
        onDone: {
          target: 'saved',
          actions: [{ type: 'keep', params: ({ event }) => event.output }, 'dropSent'],
        },
        onError: {
          target: 'saved',
          actions: [
            'dropSent',
            { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
          ],
        },
      },
    },
  },
});

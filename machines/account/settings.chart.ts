import { DEFAULT_SETTINGS } from '#protocol/account/settings.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { settingsMachine, type SettingsContext } from './settings.machine.ts';

const hasMore = ({ before }: { before: SettingsContext }): boolean =>
  Object.keys(before.waiting).length > 0;
const hasNoMore = (premise: { before: SettingsContext }): boolean => !hasMore(premise);

export default defineChart(settingsMachine, {
  title: 'Saving settings',
  area: 'account',
  side: 'client',
  talksTo: { API: 'Saves a member’s settings', lobbySocket: 'Hears changes made elsewhere' },

  inputs: { defaults: { identity: { settings: DEFAULT_SETTINGS } } },
  events: {
    'settings.change': {
      dark: { change: { dark_mode_enabled: '1' } },
      light: { change: { dark_mode_enabled: '0' } },
    },
    'settings.received': { quiet: { settings: { ...DEFAULT_SETTINGS, volume_tip: '0' } } },
  },
  calls: {
    save: {
      words: 'Store the change',
      outputs: { ok: ({ saved, sending }) => ({ ...saved, ...sending }) },
      errors: { refused: shellRefusals.login_required() },
    },
    hearChanges: { words: 'Listen for changes made elsewhere', sends: ['settings.received'] },
  },
  view: ({ saved, sending, waiting }) =>
    [saved, sending, waiting].map((part) => part.dark_mode_enabled),
  words: {
    'settings.change': 'The visitor changes a setting',
    'settings.received': 'Settings change elsewhere',
  },
  guards: { hasWaitingChanges: 'a change is waiting' },
  effects: { toastFailure: 'Say why it was not saved' },

  states: {
    '*': { runs: 'hearChanges' },
    saved: {
      check: ({ context }) => JSON.stringify(context.values) === JSON.stringify(context.saved),
    },
    saving: { runs: 'save' },
  },
  rules: {
    'Nothing is stored until something changes': { when: 'start', then: 'saved', never: 'save' },
    'Changes are stored one at a time, in order': [
      {
        given: 'saved',
        when: 'settings.change',
        then: 'saving',
        check: ({ did, event }) => did('save', event.change),
      },
      { given: 'saving', when: 'settings.change', then: 'saving', does: [] },
      {
        when: ['save.done', 'save.error'],
        if: hasMore,
        then: 'saving',
        check: ({ did, before }) => did('save', before.waiting),
      },
      {
        when: 'save.done',
        if: hasNoMore,
        then: 'saved',
        check: ({ before, context }) =>
          context.values.dark_mode_enabled === before.values.dark_mode_enabled,
      },
    ],
    'A change that could not be stored is undone and explained': {
      when: 'save.error',
      if: hasNoMore,
      then: 'saved',
      does: 'toastFailure',
      check: ({ before, context }) =>
        context.values.dark_mode_enabled === before.saved.dark_mode_enabled,
    },
    'A change made in another tab shows here': {
      when: 'settings.received',
      then: 'same',
      check: ({ context }) => context.values.volume_tip === '0',
    },
  },
  invariants: {
    'A change shows before the server has answered': ({ step, context }) =>
      step !== 'settings.change:dark' || context.values.dark_mode_enabled === '1',
  },
});

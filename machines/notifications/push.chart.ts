import { defineChart } from '../testing/chart.ts';
import { pushMachine, type PushFacts } from './push.machine.ts';

const HOUR = 3_600_000;
const usual: PushFacts = {
  permission: 'granted',
  isWanted: true,
  wasSwitchedOff: false,
  sinceSyncMs: HOUR,
};

export default defineChart(pushMachine, {
  title: 'Push notifications',
  area: 'notifications',
  side: 'client',
  talksTo: { Browser: 'Gives permission and a subscription', API: 'Keeps the subscription' },

  calls: {
    inspect: {
      words: 'Ask the browser',
      outputs: {
        old: { ...usual, permission: 'unsupported' },
        denied: { ...usual, permission: 'denied' },
        unasked: { ...usual, permission: 'default' },
        switchedOff: { ...usual, isWanted: false, wasSwitchedOff: true },
        due: usual,
        fresh: { ...usual, sinceSyncMs: HOUR - 1 },
      },
    },
    register: {
      words: 'Subscribe',
      outputs: { allowed: { isAllowed: true }, refused: { isAllowed: false } },
    },
    unregister: { words: 'Unsubscribe' },
  },
  view: ({ wasSwitchedOff }) => wasSwitchedOff,
  words: {
    'push.enable': 'The member switches push on',
    'push.disable': 'The member switches push off',
    'model.followed': 'The member follows a model',
  },
  guards: {
    isUnsupported: 'the browser has no push',
    isDenied: 'permission was refused',
    isUnwanted: 'it is not in use here',
    isSyncDue: 'the last sync is an hour old',
    isAllowed: 'permission is given',
    mayOffer: 'it was never switched off here',
  },

  states: {
    inspecting: { shows: 'busy', runs: 'inspect' },
    unsupported: { shows: 'unsupported' },
    'off.idle': {},
    'off.blocked': { shows: 'blocked' },
    registering: { shows: 'busy', runs: 'register' },
    on: { shows: 'on' },
    unregistering: { shows: 'busy', runs: 'unregister' },
  },
  deadEnds: { unsupported: 'Only another browser can change that.' },
  rules: {
    'Loading a page never asks for permission': [
      { when: 'start', then: 'inspecting' },
      { when: ['inspect.done:old', 'inspect.error'], then: 'unsupported', does: [] },
      { when: 'inspect.done:denied', then: 'off.blocked', does: [] },
      { when: ['inspect.done:unasked', 'inspect.done:switchedOff'], then: 'off.idle', does: [] },
    ],
    'The subscription is synced at most once an hour': [
      { when: 'inspect.done:due', then: 'registering', does: 'register' },
      { when: 'inspect.done:fresh', then: 'on', does: [] },
    ],
    'A follow registers for push, unless the member has said no': [
      {
        given: 'off.idle',
        when: 'model.followed',
        if: ({ before }) => !before.wasSwitchedOff,
        then: 'registering',
      },
      {
        given: 'off.idle',
        when: 'model.followed',
        if: ({ before }) => before.wasSwitchedOff,
        then: 'same',
        does: [],
      },
      { given: ['off.blocked', 'on'], when: 'model.followed', then: 'same', does: [] },
    ],
    'The switch shows what really happened': [
      { given: 'off', when: 'push.enable', then: 'registering' },
      { when: 'register.done:allowed', then: 'on' },
      { when: 'register.done:refused', then: 'off.blocked' },
      { when: 'register.error', then: 'off.idle', check: (s) => s.context.error === s.event.error },
      { given: 'on', when: 'push.disable', then: 'unregistering' },
      { when: 'unregister.done', then: 'off.idle', check: (s) => s.context.wasSwitchedOff },
      { when: 'unregister.error', then: 'on', check: (s) => s.context.error === s.event.error },
    ],
  },
  invariants: {
    'An old failure is not shown while trying again': ({ shows, context }) =>
      !shows('busy') || context.error === undefined,
  },
});

import { defineChart } from '../testing/chart.ts';
import { matchMachine } from './match.machine.ts';

export default defineChart(matchMachine, {
  title: 'A Tikichat pairing',
  area: 'tikichat',
  side: 'server',
  talksTo: { tikichat: 'Hears who was found, and when it is over' },

  inputs: { paired: { nowMs: 0 } },
  events: { 'camera.arrived': { ada: { userId: 1 }, bob: { userId: 2 } } },
  view: ({ arrivedIds }) => arrivedIds,
  words: {
    'camera.arrived': 'A picture reaches the server',
    'match.ended': 'Someone leaves, reports or loses the connection',
    'deadline.passed': 'Twenty seconds pass',
  },
  guards: { isNewPicture: 'it had not arrived before', seeEachOther: 'both pictures are there' },
  effects: {
    introduce: 'Tell both who was found',
    showPictures: 'Let each see the other',
    separate: 'Cut both cameras',
  },

  states: {
    connecting: {
      check: ({ context, count }) => context.deadline === 20_000 && count('showPictures') === 0,
    },
    talking: {
      check: ({ context, count }) => context.deadline === null && count('showPictures') === 1,
    },
    over: { check: ({ count }) => count('separate') === 1 },
  },
  rules: {
    'Pictures are shown only once both have arrived': [
      { when: 'start', then: 'connecting', does: 'introduce' },
      {
        given: 'connecting',
        when: 'camera.arrived',
        if: ({ before, event }) => before.arrivedIds.every((id) => id === event.userId),
        then: 'same',
        check: ({ context }) => context.arrivedIds.length === 1,
      },
      {
        given: 'connecting',
        when: 'camera.arrived',
        if: ({ before, event }) => before.arrivedIds.some((id) => id !== event.userId),
        then: 'talking',
        does: 'showPictures',
      },
    ],
    'It ends when either leaves, or a picture never comes': [
      { given: ['connecting', 'talking'], when: 'match.ended', then: 'over', does: 'separate' },
      { given: 'connecting', when: 'deadline.passed', then: 'over', does: 'separate' },
      { given: 'talking', when: 'deadline.passed', then: 'same', does: [] },
    ],
  },
  invariants: { 'The two are introduced once': ({ count }) => count('introduce') === 1 },
});

import { defineChart } from '../testing/chart.ts';
import { matchMachine } from './match.machine.ts';

const isDate = ({ input }: { input: string }): boolean => input === 'date';
const isTikichat = ({ input }: { input: string }): boolean => input === 'tikichat';

export default defineChart(matchMachine, {
  title: 'A Tikichat or speed date pairing',
  area: 'match',
  side: 'server',
  talksTo: {
    tikichat: 'Hears who was found, and when it is over',
    speedDate: 'Hears who was found, and when the time is up',
  },

  inputs: { tikichat: { nowMs: 0, isTimed: false }, date: { nowMs: 0, isTimed: true } },
  events: {
    'camera.arrived': { ada: { userId: 1, nowMs: 5000 }, bob: { userId: 2, nowMs: 5000 } },
    'deadline.passed': { late: { nowMs: 100_000 } },
  },
  view: ({ arrivedIds, isTimed, isAccepted }) => ({ arrivedIds, isTimed, isAccepted }),
  words: {
    'camera.arrived': 'A picture reaches the server',
    'camera.lost': 'A camera’s connection closes',
    'private.accepted': 'The member takes the private',
    'match.ended': 'Someone leaves, reports or is banned',
    'deadline.passed': 'The time runs out',
  },
  guards: {
    isNewPicture: 'it had not arrived before',
    seeEachOther: 'both pictures are there',
    isTimed: 'it is a speed date',
  },
  effects: {
    introduce: 'Tell both who was found',
    showPictures: 'Let each see the other',
    hidePictures: 'Cut both cameras',
    separate: 'Cut both cameras, and free both people',
  },

  states: {
    connecting: {
      check: ({ context, count }) => context.deadline === 20_000 && count('showPictures') === 0,
    },
    talking: {
      check: ({ context, count, input }) =>
        context.deadline === (input === 'date' ? 65_000 : null) && count('showPictures') === 1,
    },
    deciding: {
      check: ({ context, count }) => context.deadline === 120_000 && count('hidePictures') === 1,
    },
    over: { check: ({ context, count }) => context.deadline === null && count('separate') === 1 },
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
    'It ends when either leaves, or a picture stops or never comes': [
      {
        given: ['connecting', 'talking', 'deciding'],
        when: 'match.ended',
        then: 'over',
        does: 'separate',
      },
      { given: ['connecting', 'talking'], when: 'camera.lost', then: 'over', does: 'separate' },
      { given: 'connecting', when: 'deadline.passed', then: 'over', does: 'separate' },
    ],
    'A speed date shows pictures for a minute, and then leaves time to decide': [
      { given: 'talking', when: 'deadline.passed', if: isDate, then: 'deciding' },
      { given: 'deciding', when: 'camera.lost', then: 'same', does: [] },
      { given: 'deciding', when: 'deadline.passed', then: 'over' },
      { given: 'talking', when: 'deadline.passed', if: isTikichat, then: 'same', does: [] },
    ],
    'Only a speed date whose two have seen each other turns into a private': [
      { given: ['talking', 'deciding'], when: 'private.accepted', if: isDate, then: 'over' },
      { given: 'talking', when: 'private.accepted', if: isTikichat, then: 'same', does: [] },
      { given: 'connecting', when: 'private.accepted', then: 'same', does: [] },
    ],
  },
  invariants: {
    'The two are introduced once': ({ count }) => count('introduce') === 1,
    'It counts as accepted only if that is how it ended': ({ context, did, step }) =>
      !did('separate') || context.isAccepted === (step === 'private.accepted'),
  },
});

import { defineChart } from '../testing/chart.ts';
import { guestPassMachine } from './guest-pass.machine.ts';

const TWO_MINUTES = 120_000;

export default defineChart(guestPassMachine, {
  title: 'A guest’s free look',
  area: 'room',
  side: 'server',
  talksTo: { 'Access function': 'Asks whether the time is up' },

  events: {
    'player.started': { usual: { now: 0, allowedMs: TWO_MINUTES } },
    'room.opened': {
      usual: { now: 5000, allowedMs: TWO_MINUTES },
      short: { now: 5000, allowedMs: 60_000 },
    },
    'time.checked': {
      early: ({ endsAtMs }) => ({ now: endsAtMs - 1 }),
      due: ({ endsAtMs }) => ({ now: endsAtMs }),
    },
  },
  view: ({ endsAtMs }) => endsAtMs,

  words: {
    'player.started': 'A player asks for the video',
    'room.opened': 'The guest opens the room',
    'time.checked': 'The server looks at the clock',
  },
  guards: { isTimeUp: 'the time is up', endsSooner: 'this visit would end sooner' },

  states: {
    unused: { check: ({ context }) => context.endsAtMs === 0 },
    glancing: { check: ({ context }) => context.endsAtMs === TWO_MINUTES },
    glanced: { check: ({ can }) => !can({ type: 'player.started', now: 0, allowedMs: 1 }) },
    watching: { check: ({ context }) => [65_000, 125_000].includes(context.endsAtMs) },
    over: { check: ({ can }) => !can({ type: 'room.opened', now: 0, allowedMs: 1 }) },
  },
  deadEnds: { over: 'The guest signs up, or comes back in an hour.' },
  rules: {
    'A preview has a clock of its own': [
      { when: 'start', then: 'unused' },
      { given: 'unused', when: 'player.started', then: 'glancing' },
      { given: 'glancing', when: 'time.checked:early', then: 'same' },
      { given: 'glancing', when: 'time.checked:due', then: 'glanced' },
      { given: ['unused', 'glancing', 'glanced'], when: 'room.opened', then: 'watching' },
    ],
    'A visit ends when its time is up': [
      { given: 'watching', when: 'time.checked:early', then: 'same' },
      { given: 'watching', when: 'time.checked:due', then: 'over' },
      {
        given: 'watching',
        when: 'room.opened:short',
        then: 'same',
        check: ({ context }) => context.endsAtMs === 65_000,
      },
    ],
  },
  invariants: {
    'Reloading the room gains no time': ({ was, before, context }) =>
      !was('watching') || context.endsAtMs <= before.endsAtMs,
  },
});

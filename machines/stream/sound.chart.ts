import { defineChart } from '../testing/chart.ts';
import { soundMachine, type Sound } from './sound.machine.ts';

export default defineChart(soundMachine, {
  title: "The player's sound",
  area: 'stream',
  side: 'client',
  talksTo: { browser: 'Sets and remembers the volume' },

  inputs: { newcomer: { volume: 1, isOn: false }, listener: { volume: 0.7, isOn: true } },
  events: {
    'sound.setVolume': { zero: { volume: 0 }, low: { volume: 0.3 }, over: { volume: 1.1 } },
  },
  calls: {
    watchBrowser: { words: 'Hear whether the browser refuses sound', sends: ['sound.blocked'] },
  },
  words: {
    'sound.toggle': 'The viewer presses the sound button',
    'sound.setVolume': 'The viewer sets the volume',
    'sound.blocked': 'The browser refuses or pauses sound',
  },
  guards: { wasOnLastTime: 'sound was on last time', isTurnedToZero: 'the volume is zero' },
  effects: { applySound: 'Set the sound', rememberSound: 'Remember it in this browser' },

  states: {
    '*': { runs: 'watchBrowser' },
    offered: { shows: 'offering' },
    on: { shows: 'audible' },
    muted: {},
  },
  rules: {
    'Video starts silent, unless the viewer had sound on last time': [
      { when: 'start', if: ({ input }) => input === 'newcomer', then: 'offered' },
      {
        when: 'start',
        if: ({ input }) => input === 'listener',
        then: 'on',
        check: ({ did }) => did('applySound', { volume: 0.7 }),
      },
    ],
    'One tap turns sound on or off, and the choice is remembered': [
      {
        given: ['offered', 'muted'],
        when: 'sound.toggle',
        then: 'on',
        check: ({ did }) => did('rememberSound', { isOn: true }),
      },
      {
        given: 'on',
        when: 'sound.toggle',
        then: 'muted',
        check: ({ did }) => did('rememberSound', { isOn: false }),
      },
    ],
    "A browser's refusal is not the viewer's choice": {
      given: 'on',
      when: 'sound.blocked',
      then: 'offered',
      never: 'rememberSound',
    },
    'Setting a volume turns sound on, and zero mutes it without losing the volume': [
      {
        when: 'sound.setVolume:low',
        then: 'on',
        check: ({ did }) => did('rememberSound', { volume: 0.3 }),
      },
      {
        when: 'sound.setVolume:over',
        then: 'on',
        check: ({ did }) => did('applySound', { volume: 1 }),
      },
      {
        when: 'sound.setVolume:zero',
        then: 'muted',
        check: (s) => s.context.volume === s.before.volume,
      },
    ],
  },
  invariants: {
    'What is heard is what the button shows': ({ all, shows }) =>
      all<Sound>('applySound').at(-1)?.isOn === shows('audible'),
  },
});

import { defineChart } from '../testing/chart.ts';
import { spySeatMachine } from './spy-seat.machine.ts';

const quote = { seconds: 10, cost_per_minute: 12, startup_tip: 5 };

export default defineChart(spySeatMachine, {
  title: 'A spy, on the server',
  area: 'shows',
  side: 'server',
  talksTo: {
    meter: 'Holds, charges and refunds',
    'Media server': 'Admits the spy, and cuts them off',
    spy: 'Hears v3.spy.end',
  },
  starts: ['meter'],

  inputs: { quoted: quote },
  events: { 'spy.end': { leaves: { reason: 'user_ended' }, over: { reason: 'model_ended' } } },
  words: {
    'spy.end': 'The spy leaves, or the private ends',
    'meter.paused': 'The spy goes to a checkout',
    'meter.resumed': 'The pause is over',
    'meter.ended': 'The meter has settled',
  },
  effects: {
    startMeter: 'Hold the startup tip and the first tick',
    stopMeter: 'Charge what is due, and return the rest',
    admit: 'Send the picture',
    revoke: 'Stop the picture',
    issueReceipt: 'Give the spy a receipt',
  },
  money: ['startMeter', 'stopMeter'],

  states: {
    'open.watching': { check: ({ count }) => count('admit') === count('revoke') + 1 },
    'open.paused': { check: ({ count }) => count('admit') === count('revoke') },
    ended: { check: ({ count }) => count('admit') === count('revoke') },
  },
  rules: {
    'A spy is billed as quoted': {
      when: 'start',
      then: 'open.watching',
      does: ['startMeter', 'admit'],
      check: ({ did }) => did('startMeter', quote),
    },
    'There is no picture while billing is paused': [
      { given: 'open.watching', when: 'meter.paused', then: 'open.paused', does: 'revoke' },
      { given: 'open.paused', when: 'meter.resumed', then: 'open.watching', does: 'admit' },
    ],
    'The picture stops with the meter, whoever ends it': [
      {
        given: 'open',
        when: 'spy.end',
        then: 'same',
        does: 'stopMeter',
        check: ({ did, event }) => did('stopMeter', { reason: event.reason as string }),
      },
      { given: 'open', when: 'meter.ended', then: 'ended', does: 'issueReceipt' },
    ],
  },
  invariants: { 'A seat has one meter': ({ count }) => count('startMeter') === 1 },
});

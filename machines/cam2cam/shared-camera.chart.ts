import { defineChart } from '../testing/chart.ts';
import { sharedCameraMachine } from './shared-camera.machine.ts';

export default defineChart(sharedCameraMachine, {
  title: 'A shared camera',
  area: 'shows',
  side: 'server',
  talksTo: { meter: 'Bills the ticks that the model received', 'Media nodes': 'Carry the camera' },
  starts: ['meter'],
  events: { 'camera.stop': { byModel: { reason: 'model_ended' } } },
  words: {
    'camera.arrived': 'The picture reaches the server',
    'camera.stop': 'It is stopped',
    'meter.ended': 'Billing ends by itself',
  },
  effects: {
    startMeter: 'Hold the first tick',
    stopMeter: 'Settle the open tick',
    closeLink: 'Close both connections',
    announce: 'Tell the viewer and the model',
  },
  money: ['startMeter', 'stopMeter'],
  states: {
    'open.connecting': { check: ({ count }) => count('announce') === 1 },
    'open.ready': { check: ({ count }) => count('announce') === 2 },
    ended: {
      check: ({ count, did }) => count('closeLink') === 1 && did('announce', 'end'),
    },
  },
  deadEnds: { ended: 'Sharing again starts a new one.' },
  rules: {
    'Billing is set up before any picture is sent': [
      { when: 'start', then: 'open.connecting', does: 'startMeter' },
      { given: 'open.connecting', when: 'camera.arrived', then: 'open.ready', does: 'announce' },
    ],
    'The picture and the billing end together': [
      {
        given: 'open',
        when: 'camera.stop',
        then: 'ended',
        does: ['stopMeter', 'closeLink'],
        check: ({ did }) => did('stopMeter', 'model_ended'),
      },
      { given: 'open', when: 'meter.ended', then: 'ended', does: 'closeLink', never: 'stopMeter' },
    ],
  },
  invariants: {
    'A camera has one meter, settled at most once': ({ count }) =>
      count('startMeter') === 1 && count('stopMeter') <= 1,
  },
});

import { SIMULATED_DEVICE } from '#protocol/toys/records.ts';
import { defineChart } from '../testing/chart.ts';
import { toyConsoleMachine } from './toy-console.machine.ts';

const motion = { strength: 40, rotation: 0, pattern: 'steady', seconds: 3 } as const;
const gesture = { kind: 'chime', seconds: 5 } as const;
const ARMED = 'plugged.armed';
const LINKING = 'plugged.armed.linking';
const ELSEWHERE = 'plugged.armed.elsewhere';
const LINKED = 'plugged.armed.linked';
const STILL = 'plugged.armed.linked.toy.still';
const RUNNING = 'plugged.armed.linked.toy.running';

export default defineChart(toyConsoleMachine, {
  title: 'A toy, in the model’s console',
  area: 'toys',
  side: 'client',
  talksTo: {
    Device: 'Lists its toys, and runs them',
    toyControl: 'Hears the heartbeat, and sends the commands',
  },

  events: {
    'toy.connect': { lovense: { plug: { driver: 'lovense', address: 'https://toy.example' } } },
    'device.read': {
      toy: { device: SIMULATED_DEVICE },
      none: { device: { ...SIMULATED_DEVICE, connected: false } },
    },
    'server.heard': { ours: { link: 'a' }, taken: { link: null } },
    'server.move': {
      run: { link: 'a', motion },
      halt: { link: 'a', motion: null },
      foreign: { link: 'b', motion },
    },
    'server.gesture': { ours: { link: 'a', gesture }, foreign: { link: 'b', gesture } },
  },
  calls: {
    hearServer: {
      words: 'Listen to the room’s socket',
      sends: ['server.heard', 'server.move', 'server.gesture', 'socket.dropped'],
    },
    holdDevice: { words: 'Keep asking the device', sends: ['device.read', 'device.failed'] },
    runMotion: { words: 'Run the toy' },
  },
  words: {
    'toy.connect': 'The model connects a device',
    'toy.disconnect': 'The model disconnects it',
    'toy.stop': 'The model presses Stop',
    'toy.resume': 'The model switches it on again',
    'device.read': 'The device lists its toys',
    'device.failed': 'The device does not answer, or refuses a command',
    'socket.dropped': 'The room’s socket drops',
    'server.heard': 'The server answers a heartbeat',
    'server.move': 'The server says what the toy is to do',
    'server.gesture': 'The server turns the camera, or rings the chime',
  },
  guards: {
    hasToy: 'a toy is connected',
    isGivenLink: 'this console has the room’s device',
    isOurs: 'it is meant for this console',
    isOurMotion: 'it is a motion for this console',
  },
  delays: {
    silence: { words: '15 seconds', ms: 15_000 },
    motionLength: { words: 'the motion’s length', ms: 3000 },
  },
  effects: {
    beat: 'Send a heartbeat',
    perform: 'Turn the camera, or ring the chime',
    checkLimits: 'Ask for limits, if none are set',
  },

  states: {
    unplugged: {},
    plugged: { runs: ['hearServer', 'holdDevice'] },
    'plugged.searching': { shows: 'searching' },
    'plugged.stopped': { shows: ['connected', 'stopped'] },
    [ARMED]: { shows: 'connected' },
    [LINKING]: {},
    [ELSEWHERE]: { shows: 'elsewhere' },
    [LINKED]: { shows: 'linked' },
    'plugged.armed.linked.server.answering': { check: ({ waits }) => waits('silence') },
    [STILL]: {},
    [RUNNING]: { shows: 'running', runs: 'runMotion' },
  },
  rules: {
    'The server is told of a toy once it has answered, and each time that it does': [
      { when: 'start', then: 'unplugged' },
      { given: 'unplugged', when: 'toy.connect', then: 'plugged.searching', never: 'beat' },
      { given: 'plugged.searching', when: 'device.read:none', then: 'same', does: [] },
      { given: 'plugged.searching', when: 'device.read:toy', then: LINKING, does: 'beat' },
      {
        given: [ARMED, 'plugged.stopped'],
        when: 'device.read:toy',
        then: 'same',
        check: ({ did, is }) => did('beat', { isStopped: is('plugged.stopped') }),
      },
    ],
    'One console has the room’s device': [
      { given: [LINKING, ELSEWHERE], when: 'server.heard:ours', then: STILL, does: 'checkLimits' },
      { given: LINKING, when: 'server.heard:taken', then: ELSEWHERE },
      { given: LINKED, when: 'server.heard:ours', then: 'same', does: [] },
      {
        given: LINKED,
        when: ['server.move:foreign', 'server.gesture:foreign'],
        then: 'same',
        does: [],
      },
    ],
    'The toy does as the server says, for as long as it says': [
      {
        given: LINKED,
        when: 'server.move:run',
        then: RUNNING,
        check: ({ did }) => did('runMotion', motion),
      },
      { given: LINKED, when: ['server.move:halt', 'after:motionLength'], then: STILL },
      {
        given: LINKED,
        when: 'server.gesture:ours',
        then: 'same',
        check: ({ did }) => did('perform', gesture),
      },
    ],
    'Stop works at once, and only the model undoes it': [
      {
        given: ARMED,
        when: 'toy.stop',
        then: 'plugged.stopped',
        check: ({ did }) => did('beat', { isStopped: true }),
      },
      {
        given: 'plugged.stopped',
        when: ['server.move', 'server.gesture', 'server.heard'],
        then: 'same',
        does: [],
      },
      {
        given: 'plugged.stopped',
        when: 'toy.resume',
        then: LINKING,
        check: ({ did }) => did('beat', { isStopped: false }),
      },
    ],
    'A toy stops when any of its connections drops': [
      {
        given: LINKED,
        when: ['socket.dropped', 'after:silence', 'server.heard:taken'],
        then: LINKING,
      },
      {
        given: [ARMED, 'plugged.stopped'],
        when: ['device.read:none', 'device.failed'],
        then: 'unplugged',
        check: ({ did, context }) => did('beat', { device: null }) && context.failure === 'dropped',
      },
      {
        given: 'plugged.searching',
        when: 'device.failed',
        then: 'unplugged',
        check: ({ context }) => context.failure === 'unreachable',
      },
      {
        given: 'plugged',
        when: 'toy.disconnect',
        then: 'unplugged',
        check: ({ did }) => did('beat', { device: null }),
      },
    ],
  },
  invariants: {
    'The toy never runs without an end in sight': ({ runs, waits }) =>
      !runs('runMotion') || (waits('motionLength') && waits('silence')),
  },
});

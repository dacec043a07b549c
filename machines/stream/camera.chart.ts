import { defineChart } from '../testing/chart.ts';
import { sampleCapture } from '../testing/stream-samples.ts';
import { cameraMachine, type CameraContext, type CaptureRequest } from './camera.machine.ts';

const camera = (id: string): { id: string; label: string } => ({ id, label: id });
const hasSound = ({ before }: { before: CameraContext }): boolean =>
  before.capture?.microphoneProblem === null;
const canFlip = ({ before }: { before: CameraContext }): boolean =>
  before.devices.cameras.length === 2;

export default defineChart(cameraMachine, {
  title: "The model's camera",
  area: 'stream',
  side: 'client',
  talksTo: { browser: 'Opens and releases devices', broadcast: 'Hands over the picture' },

  inputs: {
    first: { choice: { cameraId: null, microphoneId: null, facing: 'user', quality: '720p' } },
  },
  events: {
    'camera.choose': { sharper: { choice: { quality: '1080p' } } },
    'capture.opened': {
      front: { capture: sampleCapture() },
      silentRear: {
        capture: sampleCapture({
          cameraId: 'rear',
          facesModel: false,
          microphoneId: null,
          microphoneProblem: 'missing',
        }),
      },
    },
    'capture.failed': {
      denied: { problem: 'denied' },
      missing: { problem: 'missing' },
      unplugged: { problem: 'disconnected' },
    },
    'devices.listed': {
      one: { devices: { cameras: [camera('front')], microphones: [] } },
      two: { devices: { cameras: [camera('front'), camera('rear')], microphones: [] } },
    },
  },
  calls: {
    capture: {
      words: 'Hold the camera and microphone',
      sends: ['capture.opened', 'capture.failed', 'microphone.lost'],
    },
    watchDevices: { words: 'Watch for devices', sends: ['devices.listed', 'devices.changed'] },
  },
  view: ({ capture, problem, isMuted, isChoiceFirm, devices }) => [
    capture,
    problem,
    isMuted,
    isChoiceFirm,
    devices.cameras.length > 1,
  ],
  words: {
    'camera.retry': 'The model tries again',
    'camera.choose': 'The model chooses a device or a quality',
    'camera.flip': 'The model flips the camera',
    'microphone.toggle': 'The model mutes or unmutes',
    'capture.opened': 'The browser gives a picture',
    'capture.failed': 'The camera is refused or lost',
    'microphone.lost': 'The microphone is unplugged',
    'devices.listed': 'The browser lists its devices',
    'devices.changed': 'Something is plugged in or out',
  },
  guards: {
    hasMicrophone: 'a microphone is open',
    lacksMicrophone: 'no microphone is open',
    hasSeveralCameras: 'there is another camera',
    wasUnplugged: 'the camera was missing',
  },
  effects: {
    applyMute: 'Silence or restore the microphone',
    rememberChoice: 'Remember the devices',
    announce: 'Tell the broadcast',
  },

  states: {
    '*': { runs: 'watchDevices' },
    open: { runs: 'capture', check: ({ context }) => context.problem === null },
    'open.asking': { shows: 'busy' },
    'open.ready': { shows: 'ready' },
    failed: { shows: 'failed' },
  },
  rules: {
    'The preview starts by itself': [
      {
        when: 'start',
        then: 'open.asking',
        check: ({ did }) => did('capture', { isChoiceFirm: false }),
      },
      {
        given: 'open.asking',
        when: 'capture.opened',
        then: 'open.ready',
        check: ({ did, event }) =>
          did('rememberChoice', { cameraId: (event.capture as { cameraId: string }).cameraId }),
      },
    ],
    'A muted microphone stays muted when devices change': {
      given: 'open.asking',
      when: 'capture.opened',
      then: 'open.ready',
      check: ({ did, before }) => did('applyMute', { isMuted: before.isMuted }),
    },
    'Only an open microphone can be muted': [
      {
        when: 'microphone.toggle',
        if: hasSound,
        then: 'same',
        check: ({ did, before }) => did('applyMute', { isMuted: !before.isMuted }),
      },
      { when: 'microphone.toggle', if: (s) => !hasSound(s), then: 'same', does: [] },
    ],
    'The picture goes on without a microphone, which can be looked for again': [
      {
        given: 'open.ready',
        when: 'microphone.lost',
        then: 'same',
        check: ({ did }) => did('announce', { microphoneProblem: 'disconnected' }),
      },
      { given: 'open.ready', when: 'camera.retry', if: (s) => !hasSound(s), then: 'open.asking' },
      { given: 'open.ready', when: 'camera.retry', if: hasSound, then: 'same' },
    ],
    'A choice takes effect at once': {
      when: 'camera.choose',
      then: 'open.asking',
      check: ({ did, context }) =>
        context.choice.quality === '1080p' && did('capture', { choice: context.choice }),
    },
    'Flipping asks for the camera that faces the other way': [
      {
        given: 'open.ready',
        when: 'camera.flip',
        if: canFlip,
        then: 'open.asking',
        check: ({ before, context: { choice } }) =>
          choice.cameraId === null &&
          choice.facing === (before.capture?.cameraId === 'front' ? 'environment' : 'user'),
      },
      { when: 'camera.flip', if: (s) => !canFlip(s), then: 'same' },
    ],
    'A failure is explained, and a camera that is plugged back in returns by itself': [
      {
        when: 'capture.failed',
        then: 'failed',
        check: (s) => s.context.problem === s.event.problem,
      },
      { given: 'failed', when: 'camera.retry', then: 'open.asking' },
      {
        given: 'failed',
        when: 'devices.changed',
        if: ({ before }) => before.problem !== 'denied',
        then: 'open.asking',
      },
      {
        given: 'failed',
        when: 'devices.changed',
        if: ({ before }) => before.problem === 'denied',
        then: 'same',
      },
    ],
    'The lists follow the devices': {
      when: 'devices.listed',
      then: 'same',
      check: (s) => s.context.devices === s.event.devices,
    },
  },
  invariants: {
    'The broadcast knows whether there is a picture': ({ all, shows }) =>
      (all('announce').at(-1) !== null) === shows('ready'),
    'Once a preview has shown, the browser may not pick another device': ({ did, count, all }) =>
      !did('capture') ||
      count('rememberChoice') === 0 ||
      all<CaptureRequest>('capture').at(-1)?.isChoiceFirm === true,
  },
});

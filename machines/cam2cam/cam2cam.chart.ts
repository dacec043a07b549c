import { cam2camRefusals } from '#protocol/cam2cam/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { cam2camMachine } from './cam2cam.machine.ts';

const cameras = { ours: { id: 1 }, another: { id: 2 } };
const isStarted = ({ before }: { before: { id: number | null } }): boolean => before.id !== null;

export default defineChart(cam2camMachine, {
  title: 'Sharing your camera',
  area: 'shows',
  side: 'client',
  talksTo: { API: 'Starts and stops sharing', roomSocket: 'Says when it is ready and over' },
  starts: [],
  events: {
    'cam2cam.confirm': { paid: { terms: { mode: 'public', pricePerMinute: 12 } } },
    'camera.opened': { webcam: { stream: {} as MediaStream } },
    'camera.failed': { denied: { problem: 'denied' } },
    'share.started': { ours: cameras.ours },
    'share.ready': cameras,
    'share.ended': cameras,
    'share.failed': { refused: { error: cam2camRefusals.cam2cam_unavailable() } },
  },
  calls: {
    hearServer: { words: 'Hear the room', sends: ['share.ready', 'share.ended'] },
    camera: { words: 'Hold the camera', sends: ['camera.opened', 'camera.failed'] },
    share: { words: 'Send it to the model', sends: ['share.started', 'share.failed'] },
  },
  view: ({ id, error }) => [id, error === null],
  words: {
    'cam2cam.open': 'The viewer presses Cam2cam',
    'cam2cam.close': 'The viewer cancels or stops',
    'cam2cam.confirm': 'The viewer agrees to the price',
    'camera.opened': 'The camera starts',
    'camera.failed': 'The camera is refused or unplugged',
    'share.started': 'The server accepts',
    'share.ready': 'The picture reaches the server',
    'share.ended': 'The server ends it',
    'share.failed': 'The server refuses, or the connection fails',
  },
  guards: { isOurs: 'it is this tab’s camera', wasRefused: 'sharing had not begun' },
  effects: { offerRemedy: 'Open the shop, if tokens are short' },
  money: ['share'],
  states: {
    '*': { runs: 'hearServer' },
    off: { check: ({ context }) => context.stream === null },
    on: { runs: 'camera' },
    'on.opening': { shows: ['asking', 'busy'] },
    'on.previewing': { shows: 'asking' },
    'on.sharing': { shows: 'sharing', runs: 'share' },
    'on.sharing.connecting': { shows: 'busy' },
    'on.sharing.live': { shows: 'live' },
    blocked: { shows: 'asking', check: ({ context }) => context.problem === 'denied' },
  },
  rules: {
    'Nothing is sent before the viewer has seen the picture and agreed': [
      { given: ['off', 'blocked'], when: 'cam2cam.open', then: 'on.opening', does: 'camera' },
      { given: 'on.opening', when: 'camera.opened', then: 'on.previewing', does: [] },
      {
        given: 'on.previewing',
        when: 'cam2cam.confirm',
        then: 'on.sharing.connecting',
        does: 'share',
        check: ({ did }) => did('share', { pricePerMinute: 12 }),
      },
    ],
    'Only news of this tab’s camera counts': [
      {
        given: 'on.sharing.connecting',
        when: 'share.started',
        then: 'same',
        check: ({ context }) => context.id === 1,
      },
      { given: 'on.sharing', when: 'share.ready:ours', if: isStarted, then: 'on.sharing.live' },
      { given: 'on.sharing', when: 'share.ended:ours', if: isStarted, then: 'off' },
      { when: ['share.ready:another', 'share.ended:another'], then: 'same', does: [] },
    ],
    'The camera goes off whenever sharing ends': [
      { when: 'cam2cam.close', then: 'off' },
      { when: 'camera.failed', then: 'blocked' },
      { when: 'share.failed', if: isStarted, then: 'off' },
    ],
    'A refusal keeps the preview, and is explained': {
      when: 'share.failed',
      if: (step) => !isStarted(step),
      then: 'on.previewing',
      does: 'offerRemedy',
      check: ({ context }) => context.error !== null,
    },
  },
  invariants: {
    'The camera is never on unseen': ({ runs, shows }) =>
      !runs('camera') || shows('asking') || shows('sharing'),
  },
});

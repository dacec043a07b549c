import { accessRefusals } from '#protocol/access/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { endedBroadcast, liveBroadcast, sampleCapture } from '../testing/stream-samples.ts';
import { broadcastMachine, type BroadcastContext } from './broadcast.machine.ts';

type Before = { before: BroadcastContext };
const hasPicture = ({ before }: Before): boolean => before.hasPicture;
const wasLive = ({ before }: Before): boolean => before.confirmedAtMs !== null;
const keepsSound = ({ before, step }: Before & { step: string }): boolean =>
  (before.capture?.microphoneId === null) === step.endsWith('silent');
const endsAs =
  (reason: string) =>
  ({ context }: { context: BroadcastContext }): boolean =>
    JSON.stringify(context.outcome) === JSON.stringify({ reason });

const SENDING = 'onAir.link.sending';
const CONNECTING = 'onAir.link.sending.connecting';
const LIVE = 'onAir.link.sending.live';
const CHECKING = 'onAir.link.checking';

export default defineChart(broadcastMachine, {
  title: 'Broadcasting from a webcam',
  area: 'stream',
  side: 'client',
  talksTo: {
    API: 'Claims the room, sends the picture, and stops',
    browser: 'Keeps the screen awake and the page open',
  },

  events: {
    'camera.ready': {
      sound: { capture: sampleCapture() },
      silent: { capture: sampleCapture({ microphoneId: null, microphoneProblem: 'missing' }) },
    },
    'takeover.confirm': { other: { running: 'theirs' } },
    'publish.claimed': { ours: { streamName: 'ours' } },
    'publish.failed': { broken: {}, taken: { error: streamRefusals.already_live() } },
    'server.reported': {
      ours: { state: liveBroadcast('ours'), atMs: 1000 },
      starting: { state: { ...liveBroadcast('ours'), video_status: 'starting' }, atMs: 1000 },
      theirs: { state: liveBroadcast('theirs'), atMs: 1000 },
    },
    'leave.request': { home: { path: '/' } },
  },
  calls: {
    publish: { words: 'Send the picture', sends: ['publish.claimed', 'publish.failed'] },
    attend: {
      words: 'Follow the status, and guard the page',
      sends: ['server.reported', 'leave.request'],
    },
    check: {
      words: 'Ask what became of the broadcast',
      errors: {
        loggedOut: shellRefusals.login_required(),
        suspended: accessRefusals.suspended(),
        busy: new Refusal('rate_limited', 429, ''),
      },
      outputs: {
        unnoticed: { state: liveBroadcast('ours'), atMs: 2000 },
        lost: { state: endedBroadcast('connection_lost'), atMs: 121_000 },
        restarted: { state: endedBroadcast('server_restarted'), atMs: 2000 },
        longAgo: { state: endedBroadcast('connection_lost'), atMs: 121_001 },
        stopped: { state: endedBroadcast('stopped'), atMs: 2000 },
        replaced: { state: liveBroadcast('theirs'), atMs: 2000 },
      },
    },
    stop: { words: 'Take the room offline' },
  },
  view: (context) => [
    context.capture?.microphoneId,
    context.hasPicture,
    context.streamName,
    context.confirmedAtMs,
  ],
  words: {
    'broadcast.start': 'The model presses Go live',
    'broadcast.stop': 'The model presses Stop',
    'takeover.confirm': 'The model takes over',
    'takeover.cancel': 'The model leaves the other broadcast running',
    'camera.ready': 'The camera has a picture',
    'camera.lost': 'The camera has no picture',
    'publish.claimed': 'The server gives us the room',
    'publish.failed': 'The connection fails or is refused',
    'server.reported': "The server reports the room's status",
    'leave.request': 'The model follows a link',
    'leave.confirm': 'The model ends the broadcast and leaves',
    'leave.cancel': 'The model stays',
  },
  guards: {
    hasPicture: 'the camera has a picture',
    hasBeenLive: 'we were live',
    isRoomTaken: 'the room is live from elsewhere',
    showsOurPicture: 'it shows our picture',
    soundCameOrWent: 'a microphone came or went',
    isLockedOut: 'the model was logged out or may no longer broadcast',
    mustNotResume: 'it was ended on purpose, or over 2 minutes ago',
  },
  delays: {
    connectPatience: { words: '25 seconds', ms: 25_000 },
    retry: { words: '2 seconds', ms: 2000 },
  },
  effects: { navigate: 'Follow the link' },

  states: {
    offAir: {},
    askingTakeover: { shows: 'askingTakeover' },
    onAir: { shows: 'onAir', runs: 'attend', check: ({ context }) => context.outcome === null },
    [SENDING]: { runs: 'publish' },
    [CONNECTING]: {},
    [LIVE]: { shows: 'live' },
    [CHECKING]: { runs: 'check' },
    'onAir.link.resuming': {},
    'onAir.link.waiting': {},
    'onAir.page.staying': {},
    'onAir.page.asking': { shows: 'askingLeave' },
    stopping: { shows: 'stopping', runs: 'stop' },
  },
  rules: {
    'Going live takes a picture and a press of the button': [
      { when: 'start', then: 'offAir', does: [] },
      {
        given: 'offAir',
        when: 'broadcast.start',
        if: hasPicture,
        then: CONNECTING,
        check: ({ did }) => did('publish', { replaces: null }),
      },
      {
        when: ['broadcast.start', 'takeover.confirm'],
        if: (s) => !hasPicture(s),
        then: 'same',
        does: [],
      },
      { when: 'camera.lost', then: 'same', check: ({ context }) => !context.hasPicture },
      {
        when: 'camera.ready',
        if: ({ was }) => !was(SENDING),
        then: 'same',
        check: ({ context }) => context.hasPicture,
      },
    ],
    'The model is told that they are live only when the server shows their picture': [
      {
        when: 'publish.claimed',
        then: CONNECTING,
        check: ({ context }) => context.streamName === 'ours',
      },
      {
        given: SENDING,
        when: 'server.reported:ours',
        if: ({ before }) => before.streamName === 'ours',
        then: LIVE,
        check: ({ context }) => context.confirmedAtMs === 1000,
      },
      {
        given: CONNECTING,
        when: ['server.reported:starting', 'server.reported:theirs'],
        then: 'same',
      },
    ],
    'Another broadcast is ended only if the model agrees': [
      { when: 'publish.failed:taken', if: (s) => !wasLive(s), then: 'askingTakeover' },
      { given: 'askingTakeover', when: 'takeover.cancel', then: 'offAir', does: [] },
      {
        given: 'askingTakeover',
        when: 'takeover.confirm',
        if: hasPicture,
        then: CONNECTING,
        check: ({ did }) => did('publish', { replaces: 'theirs' }),
      },
    ],
    'A first connection that fails is explained': {
      when: ['publish.failed:broken', 'after:connectPatience'],
      if: (s) => !wasLive(s),
      then: 'stopping',
      check: ({ context }) => context.outcome !== null,
    },
    'Another camera is swapped in, but adding or losing sound takes a new connection': [
      {
        given: SENDING,
        when: 'camera.ready',
        if: keepsSound,
        then: 'same',
        does: 'camera.ready',
        never: 'publish',
      },
      {
        given: SENDING,
        when: 'camera.ready',
        if: (s) => !keepsSound(s),
        then: CONNECTING,
        check: ({ did, event }) => did('publish', { capture: event.capture as unknown }),
      },
    ],
    'After a break we ask the server what happened, until it answers': [
      { when: ['publish.failed', 'after:connectPatience'], if: wasLive, then: CHECKING },
      { given: LIVE, when: ['server.reported:starting', 'server.reported:theirs'], then: CHECKING },
      { when: ['check.error:timeout', 'check.error:busy'], then: 'onAir.link.waiting' },
      { given: 'onAir.link.waiting', when: 'after:retry', then: CHECKING },
    ],
    'An accident within the last two minutes is mended unasked': [
      {
        when: ['check.done:unnoticed', 'check.done:lost', 'check.done:restarted'],
        then: 'onAir.link.resuming',
      },
      {
        given: 'onAir.link.resuming',
        when: 'after:retry',
        if: hasPicture,
        then: CONNECTING,
        check: ({ did }) => did('publish', { replaces: 'ours' }),
      },
      {
        given: 'onAir.link.resuming',
        when: 'after:retry',
        if: (s) => !hasPicture(s),
        then: CHECKING,
      },
    ],
    'A broadcast that was replaced, stopped or long lost stays off, and the model is told why': [
      { when: 'check.done:replaced', then: 'offAir', does: [], check: endsAs('replaced') },
      {
        when: ['check.error:loggedOut', 'check.error:suspended'],
        then: 'offAir',
        does: [],
        check: endsAs('not_allowed'),
      },
      { when: 'check.done:stopped', then: 'offAir', does: [], check: endsAs('stopped') },
      { when: 'check.done:longAgo', then: 'offAir', does: [], check: endsAs('connection_lost') },
    ],
    'Stop works at once in every situation, whatever the server answers': [
      {
        given: 'onAir',
        when: 'broadcast.stop',
        then: 'stopping',
        check: ({ did, before }) => did('stop', { streamName: before.streamName }),
      },
      { when: ['stop.done', 'stop.error'], then: 'offAir' },
    ],
    'Leaving while on air takes a confirmation': [
      { given: 'onAir.page.staying', when: 'leave.request', then: 'onAir.page.asking', does: [] },
      { given: 'onAir.page.asking', when: 'leave.cancel', then: 'onAir.page.staying', does: [] },
      {
        given: 'onAir.page.asking',
        when: 'leave.confirm',
        then: 'stopping',
        check: ({ did }) => did('navigate', '/'),
      },
    ],
  },
  invariants: {
    'Only the model puts themselves on air': ({ was, is, step }) =>
      was('onAir') ||
      !is('onAir') ||
      step === 'broadcast.start' ||
      step.startsWith('takeover.confirm'),
    'Nothing is published without a picture': ({ did, context }) =>
      !did('publish') || context.hasPicture,
  },
});

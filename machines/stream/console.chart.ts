import type { StreamerSettings } from '#protocol/stream/routes.ts';
import type { BroadcastState } from '#protocol/stream/video.ts';
import { defineChart } from '../testing/chart.ts';
import { endedBroadcast, liveBroadcast } from '../testing/stream-samples.ts';
import { consoleMachine } from './console.machine.ts';

function settings(broadcast: BroadcastState, key_version = 1): StreamerSettings {
  return {
    status: 1,
    streaming_tech: 'webrtc',
    obs: { server: 'rtmp://localhost/live', stream_key: `key-${key_version}` },
    key_version,
    standby_enabled: false,
    standby_notifications_enabled: false,
    available: { webrtc: true, obs: true },
    max_bitrate_kbps: 6000,
    broadcast,
  };
}

export default defineChart(consoleMachine, {
  title: "The broadcaster's console",
  area: 'stream',
  side: 'client',
  talksTo: {
    API: 'Fetches the status, replaces the key, and stops an encoder',
    broadcast: 'Passes on the status',
  },
  starts: ['broadcast', 'camera', 'playback', 'room', 'earnings'],

  inputs: { webcam: { source: 'webrtc' } },
  events: { 'source.choose': { obs: { source: 'obs' } } },
  calls: {
    fetchSettings: {
      words: 'Fetch the set-up and status',
      outputs: {
        offline: settings(endedBroadcast('stopped')),
        encoder: settings(liveBroadcast('a', 'obs')),
      },
    },
    rotateKey: {
      words: 'Replace the stream key',
      outputs: { ok: settings(endedBroadcast('key_rotated'), 2) },
    },
    stopRemote: { words: 'End the broadcast' },
    hearIngest: { words: "Hear of the broadcast's changes", sends: ['ingest.changed'] },
  },
  view: ({ settings: held, isOutOfTouch }) => [held?.broadcast.video_status, isOutOfTouch],
  words: {
    'console.retry': 'The model tries again',
    'source.choose': 'The model chooses webcam or OBS',
    'key.rotate': 'The model asks for a new key',
    'key.confirm': 'The model confirms',
    'key.cancel': 'The model keeps the key',
    'remote.stop': 'The model ends a broadcast from elsewhere',
    'ingest.changed': 'The server announces a change',
  },
  guards: { isEncoderConnected: 'an encoder is connected' },
  delays: {
    refresh: {
      words: '2 seconds, or 5 while offline',
      ms: ({ settings: held }) => (held?.broadcast.source ? 2000 : 5000),
    },
    retry: { words: '3 seconds', ms: 3000 },
  },
  effects: {
    rememberSource: 'Remember the source',
    toastFailure: 'Explain the failure',
    toastRotated: 'Say that the key was replaced',
  },

  states: {
    loading: { runs: 'fetchSettings' },
    failed: { shows: 'failed', check: ({ context }) => context.error !== null },
    ready: { runs: 'hearIngest' },
    'ready.status.current': { check: ({ context }) => !context.isOutOfTouch },
    'ready.status.refreshing': { runs: 'fetchSettings' },
    'ready.status.outOfTouch': { check: ({ context }) => context.isOutOfTouch },
    'ready.request.none': {},
    'ready.request.askingRotation': { shows: 'askingRotation' },
    'ready.request.rotating': { shows: ['askingRotation', 'rotating'], runs: 'rotateKey' },
    'ready.request.stopping': { shows: 'stopping', runs: 'stopRemote' },
  },
  rules: {
    'The console opens on the source last chosen, or on an encoder that is live': [
      { when: 'start', then: 'loading' },
      {
        given: 'loading',
        when: 'fetchSettings.done:offline',
        then: 'ready',
        check: (s) => s.context.source === 'webrtc',
      },
      {
        given: 'loading',
        when: 'fetchSettings.done:encoder',
        then: 'ready',
        check: (s) => s.context.source === 'obs',
      },
      {
        given: 'ready',
        when: 'source.choose',
        then: 'same',
        check: (s) => s.context.source === 'obs' && s.did('rememberSource', 'obs'),
      },
    ],
    'A console that cannot load says why, and can try again': [
      { given: 'loading', when: 'fetchSettings.error', then: 'failed' },
      { given: 'failed', when: 'console.retry', then: 'loading' },
    ],
    'The status is kept current, and the model is told when it cannot be': [
      {
        when: ['after:refresh', 'after:retry', 'ingest.changed'],
        then: 'ready.status.refreshing',
        does: 'fetchSettings',
      },
      {
        given: 'ready',
        when: 'fetchSettings.done',
        then: 'ready.status.current',
        check: ({ did, context, event }) =>
          context.settings === event.output &&
          did('broadcast.reported', { state: context.settings?.broadcast }),
      },
      { given: 'ready', when: 'fetchSettings.error', then: 'ready.status.outOfTouch' },
    ],
    'The key is replaced only after a warning': [
      {
        given: 'ready.request.none',
        when: 'key.rotate',
        then: 'ready.request.askingRotation',
        does: [],
      },
      {
        given: 'ready.request.askingRotation',
        when: 'key.cancel',
        then: 'ready.request.none',
        does: [],
      },
      {
        given: 'ready.request.askingRotation',
        when: 'key.confirm',
        then: 'ready.request.rotating',
      },
    ],
    'No earlier answer can bring the old key back': {
      when: 'rotateKey.done',
      then: ['ready.request.none', 'ready.status.current'],
      does: 'toastRotated',
      check: ({ context }) => context.settings?.obs.stream_key === 'key-2',
    },
    'A broadcast from elsewhere can be ended here': [
      { given: 'ready.request.none', when: 'remote.stop', then: 'ready.request.stopping' },
      {
        when: 'stopRemote.done',
        then: ['ready.request.none', 'ready.status.refreshing'],
        does: 'fetchSettings',
      },
    ],
    'A request that fails is explained': {
      when: ['rotateKey.error', 'stopRemote.error'],
      then: 'ready.request.none',
      does: 'toastFailure',
    },
  },
  invariants: {
    'Only a confirmation replaces the key': ({ did, step }) =>
      !did('rotateKey') || step === 'key.confirm',
    'The tab never changes under the model': ({ was, step, before, context }) =>
      !was('ready') || step.startsWith('source.choose') || before.source === context.source,
  },
});

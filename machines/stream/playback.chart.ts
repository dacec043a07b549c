import { accessRefusals } from '#protocol/access/refusals.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { sampleGrant } from '../testing/stream-samples.ts';
import { playbackMachine } from './playback.machine.ts';

const transports = { webrtc: { transport: 'webrtc' }, hls: { transport: 'hls' } } as const;
const WAITING = ['granted.token.valid', 'granted.picture.waiting'] as const;

export default defineChart(playbackMachine, {
  title: 'Watching a broadcast',
  area: 'stream',
  side: 'client',
  talksTo: { API: 'Gets and renews the play token' },
  starts: ['delivery', 'sound'],

  inputs: { viewer: { username: 'ada', preference: 'auto' } },
  events: {
    'delivery.playing': transports,
    'delivery.failed': transports,
    'playback.tune': { rewind: { tuning: { quality: 240, behindSeconds: 30 } } },
    'playback.choose': { hls: { preference: 'hls' } },
  },
  calls: {
    requestToken: {
      words: 'Ask for a play token',
      outputs: {
        same: ({ grant }) => grant ?? sampleGrant('a'),
        another: ({ grant }) => sampleGrant(grant?.stream.token === 'b' ? 'a' : 'b'),
      },
      errors: {
        banned: accessRefusals.banned(),
        offAir: streamRefusals.stream_offline(),
        held: streamRefusals.stream_held(),
      },
    },
    delivery: { words: 'Fetch the picture', sends: ['delivery.playing', 'delivery.failed'] },
    watchBrowser: { words: 'Hear of logins and of blocked autoplay', sends: ['autoplay.blocked'] },
  },
  view: ({ transport, preference, tuning }) => [transport, preference, tuning.behindSeconds],
  words: {
    'delivery.playing': 'A picture arrives',
    'delivery.failed': 'A connection fails',
    'playback.choose': 'The viewer chooses a transport',
    'playback.tune': 'The viewer chooses a quality, or rewinds',
    'playback.retry': 'The viewer tries again',
    'playback.resume': 'The viewer presses Play',
    'facts.changed': "The broadcast or the viewer's account changes",
    'autoplay.blocked': 'The browser refuses to start',
  },
  guards: {
    isDenied: 'the viewer may not watch',
    isOffAir: 'the broadcast is not live, or its picture is held',
    isAnotherToken: 'the token is a new one',
    wasShowing: 'it carried the picture on screen',
  },
  delays: {
    renewal: { words: '20 seconds', ms: 20_000 },
    askAgain: { words: '3 seconds', ms: 3000 },
    patience: { words: '15 seconds', ms: 15_000 },
  },
  effects: {
    show: 'Put that picture on screen',
    resume: 'Start the video',
    blank: 'Wipe the last frame',
    rememberPreference: 'Remember the choice in this browser',
  },

  states: {
    '*': { runs: 'watchBrowser' },
    requesting: { runs: 'requestToken' },
    granted: { runs: 'delivery', check: ({ context }) => context.error === null },
    'granted.token.valid': { check: ({ waits }) => waits('renewal') },
    'granted.token.renewing': { runs: 'requestToken' },
    'granted.picture.waiting': { check: ({ waits }) => waits('patience') },
    'granted.picture.playing': { shows: 'playing' },
    'granted.picture.needsTap': { shows: 'needsTap' },
    'granted.picture.stuck': { shows: 'stuck' },
    unavailable: { check: ({ context }) => context.error !== null },
    denied: { shows: 'denied', check: ({ context }) => accessRefusals.banned.is(context.error) },
  },
  rules: {
    'Nothing plays without a token': [
      {
        when: 'start',
        then: 'requesting',
        check: ({ did }) => did('requestToken', { username: 'ada' }),
      },
      { given: 'requesting', when: 'requestToken.done', then: WAITING, does: 'delivery' },
    ],
    'The token is renewed in time, and whenever access may have changed': [
      {
        given: 'granted.token.valid',
        when: ['after:renewal', 'delivery.failed', 'facts.changed'],
        then: 'granted.token.renewing',
        check: ({ did, before }) => did('requestToken', { token: before.grant?.stream.token }),
      },
      {
        given: 'granted.token.renewing',
        when: 'facts.changed',
        then: 'granted.token.renewing',
        does: 'requestToken',
      },
    ],
    'A renewal, or a lost answer to one, does not disturb the picture': {
      given: 'granted',
      when: ['requestToken.done:same', 'requestToken.error:timeout'],
      then: 'granted.token.valid',
      does: [],
    },
    'A new broadcast is followed, from its live end': {
      given: 'granted',
      when: 'requestToken.done:another',
      then: WAITING,
      check: ({ did, event, context }) =>
        did('delivery', { grant: event.output as unknown }) && !context.tuning.behindSeconds,
    },
    'A viewer who may not watch loses the picture, and is told why': [
      { when: 'requestToken.error:banned', then: 'denied', does: 'blank' },
      { given: 'denied', when: 'facts.changed', then: 'requesting' },
    ],
    'An interrupted broadcast is waited for': [
      { when: ['requestToken.error:offAir', 'requestToken.error:held'], then: 'unavailable' },
      { given: 'requesting', when: 'requestToken.error:timeout', then: 'unavailable' },
      { given: 'unavailable', when: ['after:askAgain', 'facts.changed'], then: 'requesting' },
    ],
    'The newest picture is shown, until its own connection fails': [
      {
        when: 'delivery.playing',
        then: 'granted.picture.playing',
        check: ({ did, event }) => did('show', event.transport),
      },
      {
        when: 'delivery.failed',
        if: ({ before, event }) => before.transport === event.transport,
        then: 'granted.picture.waiting',
      },
      {
        given: 'granted.picture.playing',
        when: 'delivery.failed',
        if: ({ before, event }) => before.transport !== event.transport,
        then: 'granted.picture.playing',
      },
    ],
    'A viewer is never left with an unexplained black picture': [
      { when: 'after:patience', then: 'granted.picture.stuck' },
      { given: 'granted.picture.stuck', when: 'playback.retry', then: 'requesting' },
      {
        given: ['granted.picture.waiting', 'granted.picture.stuck'],
        when: 'autoplay.blocked',
        then: 'granted.picture.needsTap',
      },
      {
        given: 'granted.picture.needsTap',
        when: 'playback.resume',
        then: 'granted.picture.waiting',
        does: 'resume',
      },
    ],
    'A chosen quality or moment is played at once': {
      given: 'granted',
      when: 'playback.tune',
      then: WAITING,
      check: ({ did, event }) => did('delivery', { tuning: event.tuning as unknown }),
    },
    'A chosen transport is used at once, and remembered': {
      given: 'granted',
      when: 'playback.choose',
      then: WAITING,
      check: ({ did }) =>
        did('delivery', { preference: 'hls' }) && did('rememberPreference', 'hls'),
    },
  },
  invariants: {
    'A transport is named exactly while a picture moves': ({ context, shows }) =>
      (context.transport !== null) === shows('playing'),
    'A refused viewer keeps no token': ({ context }) =>
      context.error === null || context.grant === null,
  },
});

import { defineChart } from '../testing/chart.ts';
import { streamStatusMachine, type StreamFacts } from './stream-status.machine.ts';

const facts = (differences: Partial<StreamFacts>): StreamFacts => ({
  ...{ load: 'ready', status: 'online', mode: 'public', denial: null, hasGuestOverlay: false },
  ...differences,
});

const whenever = <const State extends string>(state: State, ...samples: string[]) =>
  ({ when: samples.map((name) => `facts.changed:${name}`), then: `status.${state}` }) as const;

export default defineChart(streamStatusMachine, {
  title: 'Stream status',
  area: 'room',
  side: 'client',
  talksTo: { playback: 'Shows the player, and fetches it ahead of time' },
  starts: ['playback'],

  // Where it can, a sample also meets the rule after its own, which tests their order.
  events: {
    'facts.changed': {
      failed: facts({ load: 'error', status: 'offline', denial: 'password_required' }),
      loading: facts({ load: 'loading', status: 'offline', denial: 'password_required' }),
      locked: facts({ denial: 'password_required', status: 'offline' }),
      offline: facts({
        status: 'offline',
        hasGuestOverlay: true,
        denial: 'age_verification_required',
      }),
      bot: facts({ status: 'online_ai' }),
      guestTimeUp: facts({ hasGuestOverlay: true, denial: 'cc_required', status: 'connected' }),
      noCard: facts({ denial: 'cc_required', status: 'connected' }),
      unverified: facts({ denial: 'age_verification_required', status: 'connected' }),
      cameraOff: facts({ status: 'connected' }),
      noTicket: facts({ status: 'limited', denial: 'show_in_progress' }),
      ticket: facts({ status: 'limited', mode: 'limited' }),
      outsidePrivate: facts({ status: 'private', denial: 'show_in_progress' }),
      inPrivate: facts({ status: 'private', mode: 'private' }),
      spying: facts({ status: 'private', mode: 'spy' }),
      standby: facts({ status: 'standby' }),
      dropped: facts({ status: 'reconnecting' }),
      live: facts({}),
    },
  },
  words: { 'facts.changed': 'The room changes', 'video.starting': 'A broadcast is announced' },
  guards: {
    hasLoadError: 'the room failed to load',
    isNotReady: 'the room is still loading',
    needsPassword: 'a password is needed',
    isOffline: 'the model is offline',
    hasGuestOverlay: 'a guest’s free time is over',
    needsCard: 'a verified card is needed and the viewer has none',
    isBarred: 'the viewer is not age-verified, or is banned',
    isPresentWithoutVideo: 'the model is present without video',
    isOutsideTicketShow: 'a ticket show is on without this viewer',
    isOutsidePrivate: 'a private is on, and this viewer is neither in it nor spying',
    isOnStandby: 'the model is on standby',
    isReconnecting: 'the model’s connection has dropped',
    isOnline: 'the video has begun',
  },
  delays: { startLimit: { words: '30 seconds', ms: 30_000 } },
  effects: { readyPlayer: 'Fetch the player’s code' },

  states: {
    'status.user_error': {},
    'status.user_loading': {},
    'status.password_required': { shows: ['withheld', 'locked'] },
    'status.offline': { shows: 'away' },
    'status.guest_overlay': { shows: 'withheld' },
    'status.cc_required': { shows: 'withheld' },
    'status.barred': { shows: 'withheld' },
    'status.connected': { shows: 'present' },
    'status.limited': { shows: ['withheld', 'outside'] },
    'status.private': { shows: ['withheld', 'outside'] },
    'status.standby': { shows: 'present' },
    'status.reconnecting': { shows: ['video', 'interrupted'] },
    'status.online': { shows: ['video', 'live'] },
    'preloader.idle': {},
    'preloader.readying': { shows: 'starting' },
  },
  rules: {
    'A room starts out loading': { when: 'start', then: ['status.user_loading', 'preloader.idle'] },
    'The first match decides: error, loading, password, offline, guest overlay, card, connected': [
      whenever('user_error', 'failed'),
      whenever('user_loading', 'loading'),
      whenever('password_required', 'locked'),
      whenever('offline', 'offline', 'bot'),
      whenever('guest_overlay', 'guestTimeUp'),
      whenever('cc_required', 'noCard'),
      whenever('barred', 'unverified'),
      whenever('connected', 'cameraOff'),
    ],
    'Then come shows that the viewer is not in, standby, and finally online': [
      whenever('limited', 'noTicket'),
      whenever('private', 'outsidePrivate'),
      whenever('standby', 'standby'),
      whenever('reconnecting', 'dropped'),
      whenever('online', 'live', 'ticket', 'inPrivate', 'spying'),
    ],
    'An announcement readies the player, and ends with the video or after 30 seconds': [
      {
        given: 'preloader.idle',
        when: 'video.starting',
        then: 'preloader.readying',
        does: 'readyPlayer',
      },
      { when: ['facts.changed:live', 'after:startLimit'], then: 'preloader.idle' },
      { given: 'preloader.readying', when: 'facts.changed:cameraOff', then: 'preloader.readying' },
    ],
  },
  invariants: {
    'No player is shown to a viewer whom the server refuses': ({ event, shows }) =>
      !event.denial || !shows('video'),
  },
});

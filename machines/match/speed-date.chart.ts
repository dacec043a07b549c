import { spendRefusals } from '#protocol/billing/refusals.ts';
import { matchRefusals } from '#protocol/match/common.ts';
import type { DateMatch, DateStanding } from '#protocol/match/speed-date.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { defineChart, SKIP } from '../testing/chart.ts';
import { speedDateMachine, type SpeedDateContext } from './speed-date.machine.ts';

const terms = {
  ...{ tariff: { pricePerMinute: 30 }, isExclusive: false, isRecorded: false },
  ...{ preTip: 0, minimumMinutes: 0, keepsMinimum: false },
};
const ada: DateMatch = {
  ...{ id: 1, username: 'ada', broadcastUsername: 'ada', displayName: 'Ada' },
  ...{ sendLink: '3', receiveLink: '2', secondsLeft: 60 },
  ...{ timerExpired: false, privateAccepted: false },
  offer: { terms, tokensToStart: 5, allowsSpies: true },
};
const standing = (match: DateMatch | null, isWaiting = false): DateStanding => ({
  status: 1,
  match,
  isWaiting,
});
/** News of the date that is running. */
const later =
  (change: Partial<DateMatch>) =>
  ({ match }: SpeedDateContext) =>
    match ? { standing: standing({ ...match, ...change }) } : SKIP;

const LIVE = ['on.matched.picture.live', 'on.matched.offer.closed'] as const;

export default defineChart(speedDateMachine, {
  title: 'Speed date',
  area: 'match',
  side: 'client',
  talksTo: {
    API: 'Joins and leaves the queue, and buys the private',
    lobbySocket: 'Says when to look again',
  },
  starts: ['incoming'],

  events: {
    'date.start': { anyone: { genders: ['f', 'm', 'c', 't'] } },
    'date.next': { plain: {}, blocking: { block: true } },
    'offer.accept': { keyed: ({ key }) => ({ key: key ? 'another' : 'first' }) },
    'camera.opened': { webcam: { stream: {} as MediaStream } },
    'camera.failed': { denied: { problem: 'denied' } },
    'streamOut.failed': {
      incomplete: { fault: 'incomplete' },
      unavailable: { fault: 'unavailable' },
    },
    'standing.heard': {
      waiting: ({ match }) => (match ? SKIP : { standing: standing(null, true) }),
      model: ({ match }) => (match ? SKIP : { standing: standing(ada) }),
      member: ({ match }) => (match ? SKIP : { standing: standing({ ...ada, offer: null }) }),
      same: later({}),
      expired: later({ timerExpired: true, receiveLink: null }),
      accepted: later({ privateAccepted: true, receiveLink: null }),
      nowhere: { standing: standing(null) },
    },
  },
  calls: {
    camera: { words: 'Hold the camera', sends: ['camera.opened', 'camera.failed'] },
    keepPlace: { words: 'Tell the server on leaving' },
    requestMatch: {
      words: 'Ask for a date',
      outputs: { nobody: standing(null, true), found: standing(ada) },
      errors: {
        banned: matchRefusals.BANNED(),
        throttled: shellRefusals.too_many_requests({ limit: '10 a minute', retryAfterSeconds: 42 }),
      },
    },
    follow: { words: 'Follow the server', sends: ['standing.heard'] },
    streamOut: { words: 'Send the camera', sends: ['link.failed', 'streamOut.failed'] },
    acceptPrivate: {
      words: 'Buy the private',
      errors: { repriced: spendRefusals.price_changed({ price: 60 }) },
    },
  },
  view: ({ match, key }) => ({
    isMember: !!match?.offer,
    isTimeUp: match?.timerExpired,
    hasKey: key !== null,
  }),
  words: {
    'date.start': 'Start is pressed',
    'date.next': 'Next or Block is pressed',
    'date.stop': 'Stop is pressed',
    'offer.open': 'The member presses Go private',
    'offer.close': 'The member closes the terms',
    'offer.accept': 'The member accepts the terms',
    'camera.opened': 'The camera starts',
    'camera.failed': 'The camera is refused or unplugged',
    'standing.heard': 'The server says how things stand',
    'streamOut.failed': 'The server does not say where the camera goes',
    'link.failed': 'The connection closes',
  },
  guards: {
    isBanned: 'the person is banned',
    isThrottled: 'there were too many requests',
    hasMatch: 'someone is there',
    isFound: 'someone was found',
    hasLostPlace: 'the place in the queue is gone',
    isSameMatch: 'the date goes on',
    hasMovedOn: 'the time is up, or the private has begun',
    isTimeUp: 'the free minute is over',
    isAccepted: 'the private has begun',
    isOnOffer: 'a member has seen the model',
  },
  delays: { retryAfter: { words: 'the wait that the server named', ms: 42_000 } },
  effects: { enterPrivate: 'Take the member to the private' },
  money: ['acceptPrivate'],

  states: {
    off: {},
    banned: { shows: 'banned' },
    privateAccepted: { shows: 'private' },
    on: { shows: 'on', runs: ['camera', 'keepPlace'] },
    'on.opening': {},
    'on.requesting': { runs: 'requestMatch' },
    'on.throttled': { shows: 'throttled' },
    'on.requested': { runs: 'follow' },
    'on.matched': { shows: 'matched', runs: 'follow' },
    'on.matched.picture.live': { runs: 'streamOut' },
    'on.matched.picture.cut': {},
    'on.matched.picture.timerExpired': { shows: 'timeUp' },
    'on.matched.offer.closed': {},
    'on.matched.offer.confirming': { shows: 'asking' },
    'on.matched.offer.accepting': { shows: ['asking', 'busy'], runs: 'acceptPrivate' },
  },
  deadEnds: { banned: 'Only staff can lift a ban.' },
  rules: {
    'Nobody joins the queue without a camera': [
      { when: 'start', then: 'off', does: [] },
      {
        given: ['off', 'privateAccepted'],
        when: 'date.start',
        then: 'on.opening',
        never: 'requestMatch',
      },
      { given: 'on.opening', when: 'camera.opened', then: 'on.requesting', does: 'requestMatch' },
      {
        given: 'on',
        when: 'camera.failed',
        then: 'off',
        check: ({ context }) => context.problem === 'denied',
      },
    ],
    'The camera is sent as soon as someone is found': [
      { when: 'requestMatch.done:nobody', then: 'on.requested' },
      { when: 'requestMatch.done:found', then: LIVE, does: 'streamOut' },
      {
        given: 'on.requested',
        when: ['standing.heard:model', 'standing.heard:member'],
        then: LIVE,
        does: 'streamOut',
      },
      { given: 'on.requested', when: 'standing.heard:waiting', then: 'same', does: [] },
      {
        given: ['on.matched.picture.live', 'on.matched.picture.timerExpired'],
        when: 'standing.heard:same',
        then: 'same',
        does: [],
      },
      {
        when: 'streamOut.failed',
        then: 'off',
        check: ({ context, event }) => context.fault === event.fault,
      },
    ],
    'The server ends the free minute, and a closed connection does not hide that': [
      {
        given: 'on.matched',
        when: 'standing.heard:expired',
        then: 'on.matched.picture.timerExpired',
      },
      { when: 'link.failed', then: 'on.matched.picture.cut' },
      { given: 'on.matched.picture.cut', when: 'standing.heard:same', then: 'on.requesting' },
    ],
    'Only a member buys the private, after seeing its terms': [
      {
        given: 'on.matched.offer.closed',
        when: 'offer.open',
        if: ({ before }) => !!before.match?.offer,
        then: 'on.matched.offer.confirming',
      },
      {
        given: 'on.matched.offer.closed',
        when: 'offer.open',
        if: ({ before }) => !before.match?.offer,
        then: 'same',
        does: [],
      },
      {
        given: 'on.matched.offer.confirming',
        when: 'offer.close',
        then: 'on.matched.offer.closed',
      },
      {
        given: 'on.matched.offer.confirming',
        when: 'offer.accept',
        then: 'on.matched.offer.accepting',
        does: 'acceptPrivate',
      },
      {
        when: 'acceptPrivate.error',
        then: 'on.matched.offer.confirming',
        check: ({ context, event }) => context.error === event.error,
      },
      {
        when: ['acceptPrivate.done', 'standing.heard:accepted'],
        then: 'privateAccepted',
        check: ({ did, context }) =>
          context.previous !== null && did('enterPrivate', { match: context.previous }),
      },
    ],
    'When a date ends the search goes on, and the last person can still be reported': [
      { given: 'on.requested', when: 'standing.heard:nowhere', then: 'on.requesting' },
      {
        given: 'on.matched',
        when: ['standing.heard:nowhere', 'date.next'],
        then: 'on.requesting',
        check: ({ did, event, context }) =>
          did('requestMatch', { blocked: event.block ? 'ada' : null }) &&
          context.previous?.id === 1,
      },
    ],
    'Too many requests pause the search': [
      { when: 'requestMatch.error:throttled', then: 'on.throttled' },
      { when: 'after:retryAfter', then: 'on.requesting', does: 'requestMatch' },
    ],
    'Stopping, a ban and a refusal each turn the camera off': [
      { given: 'on', when: 'date.stop', then: 'off' },
      { when: 'requestMatch.error:banned', then: 'banned' },
      {
        when: 'requestMatch.error:timeout',
        then: 'off',
        check: ({ context, event }) => context.error === event.error,
      },
    ],
  },
  invariants: {
    'The camera is sent only to a date whose minute is running': ({ context, runs }) =>
      !runs('streamOut') || context.match?.timerExpired === false,
    'Every try to buy a private has its date’s key': ({ all }) =>
      all('acceptPrivate').every(({ key }) => key === 'first'),
  },
});

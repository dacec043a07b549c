import type { AgeStatus } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { ageVerificationMachine } from './age-verification.machine.ts';

const fresh: AgeStatus = {
  ...{ status: 1, required: true, has_card: false, card_required: false, card_mode: 'form' },
  ...{ pending: null, is_provider_down: false, failure: null, notice: '' },
  methods: ['card', 'yoti_document', 'manual'],
};
const pictures = { id_front: 'front', selfie: 'selfie' };
const forAge = ({ input }: { input: string }): boolean => input === 'member';
const forRoom = ({ input }: { input: string }): boolean => input === 'cardRoom';
const chose =
  (wanted: string) =>
  ({ before }: { before: { method?: string } }): boolean =>
    before.method === wanted;

export default defineChart(ageVerificationMachine, {
  title: 'Verifying your age',
  area: 'verification',
  side: 'client',
  talksTo: {
    API: 'Starts checks and asks for their result',
    Biller: 'Turns the card into a token',
    ageCheck: 'Holds the result on the server',
  },

  inputs: {
    member: { isGuest: false, needsCard: false },
    guest: { isGuest: true, needsCard: false },
    cardRoom: { isGuest: false, needsCard: true },
  },
  events: {
    'method.pick': { yoti: { method: 'yoti_document' }, manual: { method: 'manual' } },
    'card.submit': { filled: { values: { first_name: 'Ada' } } },
    'pictures.submit': { both: { pictures } },
  },
  calls: {
    fetchStatus: {
      words: 'Ask where the check stands',
      outputs: {
        fresh,
        failed: { ...fresh, failure: { reason: null } },
        pending: { ...fresh, pending: 'yoti_document' },
        cardOnly: { ...fresh, card_required: true, pending: 'manual' },
        blocked: { ...fresh, methods: [], card_mode: 'off' },
        adult: { ...fresh, required: false },
      },
    },
    fetchProviderPage: {
      words: 'Start a session at the provider',
      outputs: { page: { url: 'https://provider.example/session' } },
      errors: { down: verificationRefusals.provider_unavailable({ provider: 'Yoti' }) },
    },
    checkCard: {
      words: 'Check the card',
      errors: { refused: verificationRefusals.card_refused() },
    },
    sendPictures: {
      words: 'Send the pictures',
      errors: { unreadable: verificationRefusals.picture_unreadable() },
    },
  },
  view: ({ needsCard, method, status }) => [needsCard, method, status?.card_required],
  words: {
    'method.pick': 'The member picks a method',
    'method.continue': 'The member continues',
    'method.back': 'The member wants another way',
    'card.submit': 'The member sends the card form',
    'pictures.submit': 'The member sends pictures',
    'status.retry': 'The member tries again',
  },
  guards: {
    isGuest: 'the visitor is a guest',
    isVerified: 'nothing more is needed',
    hasNoWay: 'no method is offered',
    wantsOnlyCard: 'only a card will do',
    hasOtherMethods: 'another method would do',
    isPending: 'a check is waiting for its result',
    choseCard: 'the card is picked',
    choseReview: 'review by staff is picked',
  },
  delays: { poll: { words: 'the pause between two questions', ms: 4000 } },
  effects: {
    askToSignUp: 'Open sign-up',
    goToProvider: 'Go to the provider’s page',
    reloadPage: 'Reload the page',
    reportFailure: 'Reload the account, close the dialog and say why',
  },

  states: {
    sentToSignUp: { check: ({ did }) => did('askToSignUp') },
    loading: { shows: 'loading', runs: 'fetchStatus' },
    unreachable: { shows: 'failed', check: ({ context }) => Boolean(context.error) },
    unavailable: { shows: 'unavailable' },
    picking: { shows: 'picking' },
    opening: { shows: ['picking', 'busy'], runs: 'fetchProviderPage' },
    card: { shows: 'card' },
    checkingCard: { shows: ['card', 'busy'], runs: 'checkCard' },
    refused: {},
    pictures: { shows: 'pictures' },
    sendingPictures: { shows: ['pictures', 'busy'], runs: 'sendPictures' },
    'pending.waiting': { shows: 'pending' },
    'pending.asking': { shows: 'pending', runs: 'fetchStatus' },
    verified: { shows: 'verified' },
  },
  rules: {
    'A guest gets sign-up': [
      { when: 'start', if: ({ input }) => input === 'guest', then: 'sentToSignUp' },
      { when: 'start', if: ({ input }) => input !== 'guest', then: 'loading' },
    ],
    'A card requirement gets the card form, before anything pending': [
      { when: 'fetchStatus.done:cardOnly', then: 'card' },
      { when: ['fetchStatus.done:fresh', 'fetchStatus.done:adult'], if: forRoom, then: 'card' },
      { given: 'card', when: 'method.back', if: forRoom, then: 'same', does: [] },
    ],
    'A pending check gets the pending notice, until its result is known': [
      { when: 'fetchStatus.done:pending', if: forAge, then: 'pending.waiting' },
      { when: 'after:poll', then: 'pending.asking' },
      { given: 'pending', when: 'fetchStatus.error', then: 'pending.waiting' },
      { when: 'fetchStatus.done:adult', if: forAge, then: 'verified', does: 'reloadPage' },
    ],
    'Anyone else picks a method, which is the card at first': [
      {
        when: ['fetchStatus.done:fresh', 'fetchStatus.done:failed'],
        if: forAge,
        then: 'picking',
        check: ({ before, context }) => context.method === (before.method ?? 'card'),
      },
      {
        given: 'picking',
        when: 'method.pick',
        then: 'same',
        check: ({ context, event }) => context.method === event.method,
      },
      { given: 'picking', when: 'method.continue', if: chose('card'), then: 'card' },
      { given: 'picking', when: 'method.continue', if: chose('manual'), then: 'pictures' },
      { given: ['pictures', 'pending'], when: 'method.back', then: 'picking' },
      {
        given: 'card',
        when: 'method.back',
        if: (now) => forAge(now) && !now.before.status?.card_required,
        then: 'picking',
      },
      { when: 'fetchStatus.done:blocked', then: 'unavailable' },
    ],
    'A provider’s method goes to its page, and an outage is explained': [
      {
        given: 'picking',
        when: 'method.continue',
        if: chose('yoti_document'),
        then: 'opening',
        check: ({ did }) => did('fetchProviderPage', { method: 'yoti_document' }),
      },
      { when: 'fetchProviderPage.done', then: 'pending.waiting', does: 'goToProvider' },
      {
        when: 'fetchProviderPage.error',
        then: 'picking',
        does: [],
        check: ({ context }) => Boolean(context.error),
      },
    ],
    'A good card reloads the page, and a failure closes the dialog with a toast': [
      { given: 'card', when: 'card.submit', then: 'checkingCard' },
      { given: 'checkingCard', when: 'card.submit', then: 'same', does: [] },
      { when: 'checkCard.done', then: 'verified', does: 'reloadPage' },
      { when: 'checkCard.error', then: 'refused', does: 'reportFailure' },
    ],
    'Pictures go to staff, and are kept in the form if that fails': [
      {
        given: 'pictures',
        when: 'pictures.submit',
        then: 'sendingPictures',
        check: ({ did }) => did('sendPictures', pictures),
      },
      { when: 'sendPictures.done', then: 'loading' },
      {
        when: 'sendPictures.error',
        then: 'pictures',
        check: ({ context }) => Boolean(context.error),
      },
    ],
    'A lost first question can be asked again': [
      { given: 'loading', when: 'fetchStatus.error', then: 'unreachable' },
      { given: 'unreachable', when: 'status.retry', then: 'loading' },
    ],
  },
  invariants: {
    'The page reloads only once the server has verified the member': ({ is, count }) =>
      count('reloadPage') === Number(is('verified')),
    'What the member typed is never kept': ({ context }) =>
      !JSON.stringify(context).includes('Ada'),
  },
});

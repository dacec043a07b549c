import { defineChart } from '../testing/chart.ts';
import { contractMachine } from './contract.machine.ts';

const FORTNIGHT = 14 * 86_400_000;
const terms = (cut_percent: number, studio_pays = false) => ({ cut_percent, studio_pays });

export default defineChart(contractMachine, {
  title: "A model's studio contract",
  area: 'studios',
  side: 'server',
  talksTo: { Ledger: "Takes the studio's cut", Notifications: 'Tells each side' },

  inputs: { thirty: { terms: terms(30), now: 0 } },
  events: {
    'model.accept': {
      shown: ({ offer }) => ({ terms: offer ?? terms(30), now: 1 }),
      otherCut: ({ offer }) => ({ terms: terms(5, offer?.studio_pays), now: 1 }),
      otherRoute: ({ offer }) => ({
        terms: terms(offer?.cut_percent ?? 30, !offer?.studio_pays),
        now: 1,
      }),
      late: ({ offer }) => ({ terms: offer ?? terms(30), now: FORTNIGHT }),
    },
    'studio.offer': {
      lowest: (context) => ({ terms: terms(20, context.terms?.studio_pays), now: 0 }),
      higher: (context) => ({
        terms: terms((context.terms?.cut_percent ?? 0) + 1, context.terms?.studio_pays),
        now: 0,
      }),
      otherRoute: (context) => ({ terms: terms(20, !context.terms?.studio_pays), now: 0 }),
    },
    'model.decline': { no: { now: 1 } },
    'model.leave': { now: { now: 1 } },
    'studio.release': { now: { now: 1 } },
    'offer.overdue': { early: { now: FORTNIGHT - 1 }, due: { now: FORTNIGHT } },
  },
  view: ({ terms: agreed }) => ({ studioPays: agreed?.studio_pays ?? null }),
  words: {
    'model.accept': 'The model accepts',
    'model.decline': 'The model declines',
    'model.leave': 'The model leaves',
    'studio.offer': 'The studio offers new terms',
    'studio.release': 'The studio lets the model go',
    'offer.overdue': 'The deadline is checked',
  },
  guards: {
    isStandingOffer: 'the terms that they saw are still on offer',
    asksNoMore: 'the cut is no higher, and the model is paid the same way',
    isPastDeadline: '14 days have passed',
  },
  effects: {
    applyCut: "Set the studio's cut",
    tellModel: 'Tell the model',
    tellStudio: 'Tell the studio',
  },
  money: ['applyCut'],

  states: {
    invited: { check: ({ context }) => context.terms === null && context.offer !== null },
    'active.agreed': { check: ({ context }) => context.terms !== null && context.offer === null },
    'active.renegotiating': {
      check: ({ context }) => context.terms !== null && context.offer !== null,
    },
    declined: { check: ({ count }) => count('applyCut') === 0 },
    lapsed: { check: ({ count }) => count('applyCut') === 0 },
    withdrawn: { check: ({ count }) => count('applyCut') === 0 },
    ended: { check: ({ count }) => count('applyCut') >= 2 },
  },
  rules: {
    'An invitation waits for the model': [
      { when: 'start', then: 'invited', does: 'tellModel' },
      { given: 'invited', when: 'model.decline', then: 'declined', does: 'tellStudio' },
      { given: 'invited', when: 'studio.release', then: 'withdrawn', does: [] },
      { given: 'invited', when: 'offer.overdue:due', then: 'lapsed', does: [] },
      { when: 'offer.overdue:early', then: 'same', does: [] },
    ],
    'The model agrees only to the terms that they saw': [
      {
        given: ['invited', 'active.renegotiating'],
        when: 'model.accept:shown',
        then: 'active.agreed',
        does: ['applyCut', 'tellStudio'],
        check: ({ context, before }) => context.terms?.cut_percent === before.offer?.cut_percent,
      },
      {
        when: ['model.accept:otherCut', 'model.accept:otherRoute', 'model.accept:late'],
        then: 'same',
        does: [],
      },
    ],
    'A lower cut holds at once, and anything else needs consent': [
      {
        given: 'active',
        when: 'studio.offer:lowest',
        then: 'active.agreed',
        does: ['applyCut', 'tellModel'],
        check: ({ context }) => context.terms?.cut_percent === 20,
      },
      {
        given: 'active',
        when: ['studio.offer:higher', 'studio.offer:otherRoute'],
        then: 'active.renegotiating',
        does: 'tellModel',
        check: ({ context, before }) => context.terms === before.terms,
      },
      {
        given: 'active.renegotiating',
        when: ['model.decline', 'offer.overdue:due'],
        then: 'active.agreed',
        check: ({ context, before }) => context.terms === before.terms,
      },
    ],
    'Either side can end it at once': [
      { given: 'active', when: 'model.leave', then: 'ended', does: ['applyCut', 'tellStudio'] },
      { given: 'active', when: 'studio.release', then: 'ended', does: ['applyCut', 'tellModel'] },
    ],
  },
  invariants: {
    'Only an offer has a deadline': ({ context }) =>
      (context.offer === null) === (context.deadline === null),
  },
});

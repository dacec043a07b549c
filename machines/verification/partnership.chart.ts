import { defineChart } from '../testing/chart.ts';
import { partnershipMachine } from './partnership.machine.ts';

export default defineChart(partnershipMachine, {
  title: 'A streaming partner’s consent',
  area: 'verification',
  side: 'server',
  talksTo: { legalSigning: 'Signs the consent', transmission: 'Is stopped on withdrawal' },

  words: {
    'consent.signed': 'The partner signs',
    'consent.withdraw': 'The partner declines or withdraws',
    'partner.remove': 'The model ends it',
  },
  effects: {
    cutBroadcast: 'Cut the model’s broadcast',
    takeDownUploads: 'Take down uploads that show the partner',
    tellModel: 'Notify the model',
  },

  states: {
    invited: { check: ({ can }) => can({ type: 'consent.signed' }) },
    consented: { check: ({ can }) => can({ type: 'consent.withdraw' }) },
    removed: { check: ({ can }) => can({ type: 'consent.withdraw' }) },
    withdrawn: { check: ({ did }) => did('tellModel') },
    dropped: { check: ({ count }) => count('cutBroadcast') === 0 },
  },
  rules: {
    'An invitation counts for nothing until the partner signs': [
      { when: 'start', then: 'invited', does: [] },
      { given: 'invited', when: 'consent.signed', then: 'consented', does: 'tellModel' },
      { given: 'invited', when: ['consent.withdraw', 'partner.remove'], then: 'dropped' },
    ],
    'Withdrawing consent cuts the broadcast at once': {
      given: 'consented',
      when: 'consent.withdraw',
      then: 'withdrawn',
      does: 'cutBroadcast',
    },
    'Removing a partner does not take away their right to withdraw': [
      { given: 'consented', when: 'partner.remove', then: 'removed', does: [] },
      { given: 'removed', when: 'consent.signed', then: 'same', does: [] },
      { given: 'removed', when: 'consent.withdraw', then: 'withdrawn', never: 'cutBroadcast' },
    ],
  },
  invariants: {
    'Uploads come down when, and only when, consent is withdrawn': ({ is, count }) =>
      count('takeDownUploads') === Number(is('withdrawn')),
  },
});

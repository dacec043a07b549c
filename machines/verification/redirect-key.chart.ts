import { defineChart } from '../testing/chart.ts';
import { redirectKeyMachine } from './redirect-key.machine.ts';

export default defineChart(redirectKeyMachine, {
  title: 'Following a redirect key',
  area: 'verification',
  side: 'client',
  talksTo: { API: 'Uses the key up' },

  inputs: { link: { key: 'first' } },
  events: { 'key.changed': { second: { key: 'second' } } },
  calls: {
    verifyKey: {
      words: 'Verify the key',
      outputs: {
        good: ({ key }) => ({ key, verified: true, url: '/room' }),
        bad: ({ key }) => ({ key, verified: false, url: null }),
        stale: { key: 'earlier', verified: true, url: '/elsewhere' },
      },
    },
  },
  view: ({ key }) => key,
  words: { 'key.changed': 'The address names a key', 'key.retry': 'The visitor tries again' },
  guards: {
    isAnotherKey: 'it is a new key',
    isForAnotherKey: 'the answer is for another key',
    isVerified: 'the server knows the key',
  },
  effects: { follow: 'Go where it leads' },

  states: {
    loading: { shows: 'loading', runs: 'verifyKey' },
    verified: { shows: 'verified' },
    unverified: { shows: 'unverified' },
    failed: { shows: 'failed', check: ({ context }) => Boolean(context.error) },
  },
  rules: {
    'The page starts loading, and takes the verified flag from the answer': [
      { when: 'start', then: 'loading', does: 'verifyKey' },
      { when: 'verifyKey.done:good', then: 'verified', does: 'follow' },
      { when: 'verifyKey.done:bad', then: 'unverified', does: [] },
      { when: 'verifyKey.error', then: 'failed', does: [] },
      { given: 'failed', when: 'key.retry', then: 'loading', does: 'verifyKey' },
    ],
    'Only the answer for the present key counts': [
      { when: 'verifyKey.done:stale', then: 'loading', never: 'follow' },
      {
        when: 'key.changed',
        if: ({ before }) => before.key === 'first',
        then: 'loading',
        check: ({ did }) => did('verifyKey', { key: 'second' }),
      },
      { when: 'key.changed', if: ({ before }) => before.key === 'second', then: 'same', does: [] },
    ],
  },
  invariants: {
    'Only a verified key leads anywhere': ({ all }) =>
      all('follow').every(({ url }) => url === '/room'),
  },
});

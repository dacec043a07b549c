import { defineChart } from '../testing/chart.ts';
import { houseCameraMachine, type HouseCameraContext } from './house-camera.machine.ts';

type Premise = { before: HouseCameraContext; event: Record<string, unknown> };

const isHeldByOther = ({ before, event }: Premise): boolean =>
  before.holds.some(({ userId }) => userId !== event.userId);

export default defineChart(houseCameraMachine, {
  title: 'A camera in a house, on the server',
  area: 'houses',
  side: 'server',
  talksTo: { transmission: 'Is cut when the camera goes dark' },

  events: {
    'consent.counted': { all: { isAgreed: true }, some: { isAgreed: false } },
    'camera.hold': {
      ada: { hold: { userId: 1, reason: 'privacy' } },
      bo: { hold: { userId: 2, reason: 'visitor' } },
    },
    'camera.release': { ada: { userId: 1 }, bo: { userId: 2 } },
  },
  words: {
    'consent.counted': 'The residents, or their consents, change',
    'camera.hold': 'Someone switches the camera off',
    'camera.release': 'Someone lifts their own hold',
  },
  guards: { isHeld: 'someone holds it off', isAgreed: 'every resident has consented' },
  effects: { cutBroadcast: 'End the broadcast', tellRoom: 'Tell the room' },

  states: {
    'dark.waiting': { check: ({ context }) => !context.isAgreed },
    'dark.off': { check: ({ context }) => context.holds.length > 0 },
    allowed: { check: ({ all }) => all('tellRoom').at(-1)?.isAllowed === true },
  },
  rules: {
    'A camera needs every resident’s consent': [
      { when: 'start', then: 'dark.waiting', does: 'cutBroadcast' },
      { given: 'dark.waiting', when: 'consent.counted:all', then: 'allowed' },
      {
        given: 'allowed',
        when: 'consent.counted:some',
        then: 'dark.waiting',
        does: 'cutBroadcast',
      },
      { given: 'allowed', when: ['consent.counted:all', 'camera.release'], then: 'same', does: [] },
      {
        given: 'dark.waiting',
        when: ['consent.counted:some', 'camera.release'],
        then: 'same',
        does: [],
      },
    ],
    'Anyone in the house can switch it off': [
      { given: 'allowed', when: 'camera.hold', then: 'dark.off', does: 'cutBroadcast' },
      { given: 'dark', when: 'camera.hold', then: 'dark.off' },
      { given: 'dark.off', when: 'consent.counted', then: 'same', does: [] },
    ],
    'It stays off until each of them has lifted their own hold': [
      {
        given: 'dark.off',
        when: 'camera.release',
        if: isHeldByOther,
        then: 'same',
        check: ({ context, event }) => context.holds.every(({ userId }) => userId !== event.userId),
      },
      {
        given: 'dark.off',
        when: 'camera.release',
        if: (seen) => !isHeldByOther(seen) && seen.before.isAgreed,
        then: 'allowed',
      },
      {
        given: 'dark.off',
        when: 'camera.release',
        if: (seen) => !isHeldByOther(seen) && !seen.before.isAgreed,
        then: 'dark.waiting',
      },
    ],
  },
  invariants: {
    'It is on only with every consent and no hold': ({ is, context }) =>
      is('allowed') === (context.isAgreed && context.holds.length === 0),
  },
});

import type { ChatUser } from '#protocol/room/records.ts';
import { defineChart } from '../testing/chart.ts';
import { userListMachine, type Audience } from './user-list.machine.ts';

const ann = { username: 'ann', socket_id: 'a' } as ChatUser;
const bob = { username: 'bob', socket_id: 'b' } as ChatUser;
const names = ({ users }: Audience): string => users.map(({ username }) => username).join();
const news = ['audience.listed', 'audience.changed'] as const;

export default defineChart(userListMachine, {
  title: 'The user list',
  area: 'room',
  side: 'client',
  talksTo: { roomSocket: 'Starts and stops the list’s updates' },

  inputs: { viewer: { isAlwaysFollowed: false }, streamer: { isAlwaysFollowed: true } },
  events: {
    'audience.listed': { ann: () => ({ audience: { count: 1, users: [ann] } }) },
    'audience.changed': {
      bobJoins: { change: { joined: bob } },
      bobLeaves: { change: { left: bob } },
      counted: { change: { count: 7 } },
    },
  },
  calls: { followAudience: { words: 'Follow who comes and goes', sends: news } },
  view: ({ isAlwaysFollowed, shown, newest }) => [
    isAlwaysFollowed,
    names(newest),
    shown === newest,
  ],
  words: {
    'list.shown': 'The list comes into view',
    'list.hidden': 'The list goes out of view',
    'audience.listed': 'The whole list arrives',
    'audience.changed': 'Someone comes or goes',
  },
  guards: {
    isAlwaysFollowed: 'the visitor is the streamer or a site moderator',
    isFollowedOnlyInView: 'the visitor is an ordinary viewer',
    hasChanges: 'someone came or went meanwhile',
  },
  delays: { calm: { words: '5 seconds', ms: 5000 } },

  states: {
    unwatched: {},
    following: { runs: 'followAudience' },
    'following.waiting': {},
    'following.fresh': { shows: 'listed', check: ({ waits }) => waits('calm') },
    'following.settled': { shows: 'listed' },
  },
  rules: {
    'The list is streamed only for site moderators, the streamer, or while it is visible': [
      { when: 'start', if: ({ input }) => input === 'viewer', then: 'unwatched' },
      { when: 'start', if: ({ input }) => input === 'streamer', then: 'following.waiting' },
      { given: 'unwatched', when: 'list.shown', then: 'following.waiting', does: 'followAudience' },
      { when: 'list.hidden', if: ({ input }) => input === 'viewer', then: 'unwatched' },
      { when: 'list.hidden', if: ({ input }) => input === 'streamer', then: 'same', does: [] },
    ],
    'Changes are applied at most every five seconds': [
      {
        given: 'following.waiting',
        when: 'audience.listed',
        then: 'following.fresh',
        check: ({ context }) => names(context.shown) === 'ann',
      },
      {
        given: 'following.fresh',
        when: news,
        then: 'same',
        check: ({ before, context }) =>
          context.shown === before.shown && context.newest !== before.newest,
      },
      {
        when: 'after:calm',
        if: ({ before }) => before.newest !== before.shown,
        then: 'following.fresh',
        check: ({ before, context }) => context.shown === before.newest,
      },
      {
        when: 'after:calm',
        if: ({ before }) => before.newest === before.shown,
        then: 'following.settled',
      },
    ],
    'After a quiet spell a change shows at once': Object.entries({
      'audience.listed': (shown: Audience) => names(shown) === 'ann',
      'audience.changed:bobJoins': (shown: Audience) => names(shown) === 'ann,bob',
      'audience.changed:bobLeaves': (shown: Audience) => names(shown) === 'ann',
      'audience.changed:counted': (shown: Audience) => shown.count === 7,
    }).map(([when, isRight]) => ({
      given: 'following.settled',
      when,
      then: 'following.fresh',
      check: ({ context }) => isRight(context.shown),
    })),
  },
  invariants: {
    'Nobody is listed twice': ({ context: { shown } }) =>
      new Set(shown.users).size === shown.users.length,
  },
});

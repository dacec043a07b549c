import { assign, setup } from 'xstate';
import type { ChatUser } from '#protocol/room/records.ts';
import { unboundActivity } from '../unbound.ts';

export interface Audience {
  /** Includes guests, who are not listed. */
  count: number;
  users: ChatUser[];
}

export type AudienceChange = { joined: ChatUser } | { left: ChatUser } | Partial<Audience>;

export interface UserListContext {
  /** The streamer and site moderators follow the list even while it is out of view. */
  isAlwaysFollowed: boolean;
  shown: Audience;
  newest: Audience;
}

export type UserListEvent =
  | { type: 'list.shown' }
  | { type: 'list.hidden' }
  | { type: 'audience.listed'; audience: Audience }
  | { type: 'audience.changed'; change: AudienceChange };

const NOBODY: Audience = { count: 0, users: [] };

function changed(audience: Audience, change: AudienceChange): Audience {
  const except = ({ socket_id }: ChatUser): ChatUser[] =>
    audience.users.filter((user) => user.socket_id !== socket_id);
  if ('joined' in change) return { ...audience, users: [...except(change.joined), change.joined] };
  if ('left' in change) return { ...audience, users: except(change.left) };
  return { ...audience, ...change };
}

/** Within a token band, those who tipped most come first. */
export function sortUsers(users: ChatUser[], order: string): ChatUser[] {
  const byName = (a: ChatUser, b: ChatUser): number => a.username.localeCompare(b.username);
  return [...users].sort(
    order === 'username'
      ? byName
      : (a, b) => b.tokens - a.tokens || b.recentTips - a.recentTips || byName(a, b),
  );
}

export const userListMachine = setup({
  types: {
    input: {} as Pick<UserListContext, 'isAlwaysFollowed'>,
    context: {} as UserListContext,
    events: {} as UserListEvent,
    tags: {} as 'listed',
  },
  actors: { followAudience: unboundActivity() },
  guards: {
    isAlwaysFollowed: ({ context }) => context.isAlwaysFollowed,
    isFollowedOnlyInView: ({ context }) => !context.isAlwaysFollowed,
    hasChanges: ({ context }) => context.newest !== context.shown,
  },
  delays: { calm: 5000 },
  actions: {
    note: assign(({ context, event }) => {
      if (event.type === 'audience.listed') return { newest: event.audience };
      return event.type === 'audience.changed'
        ? { newest: changed(context.newest, event.change) }
        : {};
    }),
    show: assign({ shown: ({ context }) => context.newest }),
  },
}).createMachine({
  id: 'userList',
  description: 'Who is in the room. The list changes at most every five seconds.',
  context: ({ input }) => ({ ...input, shown: NOBODY, newest: NOBODY }),
  initial: 'unwatched',
  states: {
    unwatched: {
      description: 'The list is out of view, so the server sends nothing.',
      always: { guard: 'isAlwaysFollowed', target: 'following' },
      on: { 'list.shown': 'following' },
    },
    following: {
      description: 'The server reports who comes and goes.',
      invoke: { id: 'followAudience', src: 'followAudience' },
      initial: 'waiting',
      on: { 'list.hidden': { guard: 'isFollowedOnlyInView', target: 'unwatched' } },
      states: {
        waiting: {
          description: 'The list has been asked for.',
          on: { 'audience.listed': { target: 'fresh', actions: 'note' } },
        },
        fresh: {
          description: 'The list has just changed, and holds still for five seconds.',
          tags: 'listed',
          entry: 'show',
          on: { 'audience.listed': { actions: 'note' }, 'audience.changed': { actions: 'note' } },
          after: {
            calm: [{ guard: 'hasChanges', target: 'fresh', reenter: true }, { target: 'settled' }],
          },
        },
        settled: {
          description: 'Nothing has changed for five seconds, so the next change shows at once.',
          tags: 'listed',
          on: {
            'audience.listed': { target: 'fresh', actions: 'note' },
            'audience.changed': { target: 'fresh', actions: 'note' },
          },
        },
      },
    },
  },
});

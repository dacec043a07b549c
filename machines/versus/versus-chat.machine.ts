import { assign, setup } from 'xstate';
import { withName, type MarkChange } from '#protocol/moderation/room.ts';
import { CHAT_HISTORY_LENGTH } from '#protocol/room/rules.ts';
import type { Corner, SharedChat, SharedEntry } from '#protocol/versus/records.ts';
import { toggleMute, type Muting } from '#protocol/versus/rules.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface VersusChatContext extends SharedChat {
  muting: Muting;
  /** What has arrived since the history was asked for, and so may be missing from it. */
  sinceAsking: SharedEntry[];
  error: unknown;
}

export type VersusChatEvent =
  | { type: 'entry.arrived'; entry: SharedEntry }
  /** Without a room, what they said in both. */
  | { type: 'user.cleared'; username: string; room?: Corner }
  | { type: 'mark.changed'; change: MarkChange }
  | { type: 'mute.toggle'; username?: string }
  | { type: 'chat.reload' };

const joined = (older: SharedEntry[], newer: SharedEntry[]): SharedEntry[] =>
  [...older, ...newer.filter(({ key }) => !older.some((entry) => entry.key === key))].slice(
    -CHAT_HISTORY_LENGTH,
  );

/** Muted entries are kept, so unmuting brings them back. */
export const unmuted = ({ history, muting }: VersusChatContext): SharedEntry[] =>
  history.filter(
    ({ room, username }) =>
      !(muting.isMuted && room === 'opponent') && !muting.mutedUsernameList.includes(username),
  );

export const versusChatMachine = setup({
  types: {
    input: {} as Muting,
    context: {} as VersusChatContext,
    events: {} as VersusChatEvent,
    tags: {} as 'busy' | 'failed',
  },
  actors: { hearChat: unboundActivity(), loadChat: unbound<SharedChat>() },
  actions: { remember: effect<Muting>() },
}).createMachine({
  id: 'versusChat',
  description: 'What is said in public in both rooms. Muting changes only this viewer’s screen.',
  context: ({ input: muting }) => ({
    ...{ history: [], bannedUsernameList: [], silencedUsernameList: [] },
    ...{ muting, sinceAsking: [], error: null },
  }),
  invoke: { id: 'hearChat', src: 'hearChat' },
  initial: 'loading',
  on: {
    'chat.reload': '.loading',
    'entry.arrived': {
      actions: assign(({ context, event: { entry } }) => ({
        history: joined(context.history, [entry]),
        sinceAsking: joined(context.sinceAsking, [entry]),
      })),
    },
    'user.cleared': {
      actions: assign(({ context, event: { username, room } }) => {
        const stays = (entry: SharedEntry): boolean =>
          entry.username !== username || (room !== undefined && entry.room !== room);
        return {
          history: context.history.filter(stays),
          sinceAsking: context.sinceAsking.filter(stays),
        };
      }),
    },
    'mark.changed': {
      actions: assign(({ context, event: { change } }) => {
        if (change.state !== 'banned' && change.state !== 'silenced') return {};
        const list = `${change.state}UsernameList` as const;
        return { [list]: withName(context[list], change.username, change.value) };
      }),
    },
    'mute.toggle': {
      actions: [
        assign({ muting: ({ context, event }) => toggleMute(context.muting, event.username) }),
        { type: 'remember', params: ({ context }) => context.muting },
      ],
    },
  },
  states: {
    loading: {
      description: 'The latest 200 entries are on their way.',
      tags: 'busy',
      entry: assign({ sinceAsking: [] }),
      invoke: {
        id: 'loadChat',
        src: 'loadChat',
        onDone: {
          target: 'following',
          actions: assign(({ context, event: { output } }) => ({
            history: joined(output.history, context.sinceAsking),
            bannedUsernameList: output.bannedUsernameList,
            silencedUsernameList: output.silencedUsernameList,
          })),
        },
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    following: { description: 'New entries push out the oldest.' },
    failed: { description: 'The viewer is told why, and may try again.', tags: 'failed' },
  },
});

import { assign, sendTo, setup } from 'xstate';
import { Refusal } from '#protocol/refusal.ts';
import type { ModelSettings } from '#protocol/room/records.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { RoomStatus } from '#protocol/room/status.ts';
import type { ShowState, Standing } from '#protocol/shows/records.ts';
import { showFieldsOf } from '#protocol/shows/rules.ts';
import type { MeterReading } from '#protocol/shows/ticks.ts';
import type { VersusFields } from '#protocol/versus/room.ts';
import { roomSocketMachine } from '../realtime/room-socket.machine.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';
import { chatMachine } from './chat.machine.ts';
import { streamStatusMachine, type StreamFacts } from './stream-status.machine.ts';
import { entriesOfRecord } from './transcript.ts';
import { userListMachine } from './user-list.machine.ts';

export interface RoomInput {
  username: string;
  /** The visitor is the room's streamer or a site moderator. */
  isOverseer: boolean;
}

export interface RoomContext extends RoomInput {
  record: RoomRecord | undefined;
  streamName: string | null;
  viewerCount: number;
  /** A refusal has the status code, the text and any suggestions. */
  error: unknown;
}

export interface RoomChange {
  chat?: Partial<RoomRecord['chat']>;
  userSetting?: ModelSettings;
  streamName?: string | null;
  shows?: ShowState;
  standing?: Standing;
  reading?: MeterReading;
  versus?: VersusFields;
  lovense?: RoomRecord['lovense'];
}

export type RoomEvent =
  | { type: 'room.retry' }
  | { type: 'room.unlocked' }
  | { type: 'room.changed'; change: RoomChange }
  | { type: 'viewers.counted'; count: number }
  | { type: 'tip.shown'; tokens: number }
  /** The identity was fetched again, as after a long outage, or a part of the room was refused. */
  | { type: 'access.changed' };

function factsOf(load: StreamFacts['load'], record: RoomRecord | undefined): StreamFacts {
  const status: RoomStatus = record?.chat.status ?? 'offline';
  const { mode = 'public', denial = null } = record ?? {};
  return { load, status, mode, denial, hasGuestOverlay: denial === 'guest_time_over' };
}

function loaded({ record }: RoomContext): RoomRecord {
  if (!record) throw new Error('The room is ready without its record.');
  return record;
}

function withChange(record: RoomRecord, change: RoomChange): RoomRecord {
  const { userSetting = record.userSetting, shows = record.shows, reading } = change;
  const chat = { ...record.chat, ...change.chat };
  const user = { ...record.user, status: chat.status };
  let { standing = record.standing } = change;
  if (reading && standing.session?.meter?.id === reading.id)
    standing = { ...standing, session: { ...standing.session, meter: reading } };
  const { lovense = record.lovense } = change;
  const changed = {
    ...record,
    ...change.versus,
    user,
    chat,
    userSetting,
    shows,
    standing,
    lovense,
  };
  return { ...changed, ...showFieldsOf(changed) };
}

export const roomMachine = setup({
  types: {
    input: {} as RoomInput,
    context: {} as RoomContext,
    events: {} as RoomEvent,
    tags: {} as 'loading' | 'ready' | 'failed',
    children: {} as {
      streamStatus: 'streamStatus';
      roomSocket: 'roomSocket';
      chat: 'chat';
      userList: 'userList';
    },
  },
  actors: {
    loadRoom: unbound<RoomRecord, { username: string }>(),
    hearRoom: unboundActivity(),
    streamStatus: streamStatusMachine,
    roomSocket: roomSocketMachine,
    chat: chatMachine,
    userList: userListMachine,
  },
  guards: {
    isClosedToVisitor: (_, { error }: { error: unknown }) =>
      error instanceof Refusal && (error.httpStatus === 403 || error.httpStatus === 404),
  },
  delays: { reloadRetry: 5000 },
  actions: {
    playTipSound: effect<{ tokens: number; easterEggSound: boolean }>(),
    keepRecord: assign((_, record: RoomRecord) => ({
      record,
      streamName: record.stream?.stream_name ?? null,
      viewerCount: record.chatUserCount,
    })),
    keepError: assign((_, { error }: { error: unknown }) => ({ error, record: undefined })),
    applyChange: assign(({ context, event }) => {
      if (event.type !== 'room.changed') return {};
      const { streamName = context.streamName } = event.change;
      return { streamName, record: withChange(loaded(context), event.change) };
    }),
    reportFacts: sendTo('streamStatus', ({ context }, load: StreamFacts['load']) => ({
      type: 'facts.changed',
      ...factsOf(load, context.record),
    })),
  },
}).createMachine({
  id: 'room',
  description:
    'One open room. It starts the room’s socket, chat and user list, and ends them on leaving.',
  context: ({ input }) => ({
    ...{ ...input, username: input.username.toLowerCase() },
    ...{ record: undefined, streamName: null, viewerCount: 0, error: undefined },
  }),
  invoke: { id: 'streamStatus', systemId: 'streamStatus', src: 'streamStatus' },
  initial: 'loading',
  states: {
    loading: {
      description: 'Waiting for the room.',
      tags: 'loading',
      invoke: {
        id: 'loadRoom',
        src: 'loadRoom',
        input: ({ context }) => ({ username: context.username }),
        onDone: {
          target: 'ready',
          actions: { type: 'keepRecord', params: ({ event }) => event.output },
        },
        onError: { target: 'error', actions: { type: 'keepError', params: ({ event }) => event } },
      },
    },
    error: {
      description: 'The visitor is told why, and offered other rooms or another try.',
      tags: 'failed',
      entry: { type: 'reportFacts', params: 'error' },
      exit: { type: 'reportFacts', params: 'loading' },
      on: { 'room.retry': 'loading', 'access.changed': 'loading' },
    },
    ready: {
      description: 'The room is shown, and follows its socket without a reload.',
      tags: 'ready',
      invoke: [
        {
          id: 'roomSocket',
          systemId: 'roomSocket',
          src: 'roomSocket',
          input: ({ context }) => ({ room: context.username }),
        },
        {
          id: 'chat',
          systemId: 'chat',
          src: 'chat',
          input: ({ context }) => ({
            entries: entriesOfRecord(loaded(context)),
            permission: loaded(context).chatPermission,
          }),
        },
        {
          id: 'userList',
          src: 'userList',
          input: ({ context }) => ({ isAlwaysFollowed: context.isOverseer }),
        },
        { id: 'hearRoom', src: 'hearRoom' },
      ],
      initial: 'current',
      on: {
        'room.changed': { actions: ['applyChange', { type: 'reportFacts', params: 'ready' }] },
        'viewers.counted': { actions: assign({ viewerCount: ({ event }) => event.count }) },
        'tip.shown': {
          actions: {
            type: 'playTipSound',
            params: ({ context, event }) => ({
              tokens: event.tokens,
              easterEggSound: loaded(context).userSetting.easterEggSound,
            }),
          },
        },
        'access.changed': '.reloading',
        'room.unlocked': {
          description: 'The password was right, so the socket that was refused starts again.',
          target: 'loading',
          actions: assign({ record: undefined }),
        },
      },
      states: {
        current: {
          description: 'What is shown is up to date.',
          entry: { type: 'reportFacts', params: 'ready' },
        },
        reloading: {
          description: 'Asking again what this visitor may see, while video and chat go on.',
          invoke: {
            id: 'reloadRoom',
            src: 'loadRoom',
            input: ({ context }) => ({ username: context.username }),
            onDone: {
              target: 'current',
              actions: { type: 'keepRecord', params: ({ event }) => event.output },
            },
            onError: [
              {
                guard: { type: 'isClosedToVisitor', params: ({ event }) => event },
                target: '#room.error',
                actions: { type: 'keepError', params: ({ event }) => event },
              },
              { target: 'stale' },
            ],
          },
          on: {
            'room.changed': {
              description: 'The answer on its way may be older than this change, so we ask anew.',
              target: 'reloading',
              reenter: true,
              actions: ['applyChange', { type: 'reportFacts', params: 'ready' }],
            },
          },
        },
        stale: {
          description: 'The server could not be reached. We ask again in five seconds.',
          after: { reloadRetry: 'reloading' },
        },
      },
    },
  },
});

import { assign, emit, setup } from 'xstate';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { avatarFault } from '#protocol/media/rules.ts';
import { Refusal } from '#protocol/refusal.ts';
import { unbound } from '../unbound.ts';

/** As much of a browser's `File` as the chart reads. */
export interface ChosenFile {
  type: string;
}

export interface AvatarContext {
  /** Undefined after a failure means that the server gave no reason. */
  refusal: Refusal | undefined;
}

type AvatarEvent = { type: 'avatar.choose'; files: ChosenFile[] };

const faultIn = ({ files }: AvatarEvent) => avatarFault(files.map(({ type }) => type));

const choose = {
  'avatar.choose': [
    { guard: 'isOnePicture', target: 'uploading' },
    { target: 'failed', actions: 'explainFault' },
  ],
} as const;

export const avatarMachine = setup({
  types: {
    context: {} as AvatarContext,
    events: {} as AvatarEvent,
    emitted: {} as { type: 'avatar.sent' },
    tags: {} as 'uploading' | 'failed',
  },
  actors: { sendAvatar: unbound<unknown, { file: ChosenFile | undefined }>() },
  guards: { isOnePicture: ({ event }) => faultIn(event) === undefined },
  actions: {
    explainFault: assign({
      refusal: ({ event }) => uploadRefusals[faultIn(event) ?? 'avatar_type'](),
    }),
  },
}).createMachine({
  id: 'avatar',
  description: 'Uploads one new avatar at a time.',
  context: { refusal: undefined },
  initial: 'idle',
  states: {
    idle: { description: 'The member may choose a picture.', on: choose },
    uploading: {
      description: 'The picture is on its way. Another is ignored meanwhile.',
      tags: 'uploading',
      entry: assign({ refusal: undefined }),
      invoke: {
        id: 'sendAvatar',
        src: 'sendAvatar',
        input: ({ event }) => ({ file: event.files[0] }),
        onDone: { target: 'idle', actions: emit({ type: 'avatar.sent' }) },
        onError: {
          target: 'failed',
          actions: assign({
            refusal: ({ event }) => (event.error instanceof Refusal ? event.error : undefined),
          }),
        },
      },
    },
    failed: {
      description: 'The cause is shown, or "An error occurred".',
      tags: 'failed',
      on: choose,
    },
  },
});

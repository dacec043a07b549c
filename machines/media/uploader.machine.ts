import { assign, setup } from 'xstate';
import type { OwnFile } from '#protocol/media/records.ts';
import { Refusal } from '#protocol/refusal.ts';
import { unbound, unboundActivity } from '../unbound.ts';

export interface UploaderContext {
  /** The part of the file that the server has, from 0 to 1. */
  progress: number;
  id: string | undefined;
  file: OwnFile | undefined;
  error: unknown;
}

export type UploaderEvent =
  | { type: 'transfer.progressed'; progress: number }
  | { type: 'transfer.finished'; id: string }
  | { type: 'transfer.dropped' }
  | { type: 'transfer.refused'; error: unknown }
  | { type: 'upload.changed' }
  | { type: 'upload.retry' };

const answer = ({ event }: { event: { output: OwnFile } }): OwnFile => event.output;

export const uploaderMachine = setup({
  types: {
    context: {} as UploaderContext,
    events: {} as UploaderEvent,
    tags: {} as 'sending' | 'paused' | 'processing' | 'ready' | 'failed',
  },
  actors: {
    transfer: unboundActivity(),
    fetchStatus: unbound<OwnFile, { id: string }>(),
  },
  guards: {
    isProcessing: (_, { status }: OwnFile) => status === 'processing',
    isUsable: (_, { status }: OwnFile) => status === 'ready',
    isRefusal: (_, { error }: { error: unknown }) =>
      error instanceof Refusal && error.httpStatus === 404,
  },
  delays: { reconnect: 3000, askAgain: 3000 },
  actions: { keepFile: assign((_, file: OwnFile) => ({ file })) },
}).createMachine({
  id: 'uploader',
  description:
    'Sends one file, through any number of dropped connections, and waits until it is usable.',
  context: { progress: 0, id: undefined, file: undefined, error: undefined },
  initial: 'sending',
  states: {
    sending: {
      description: 'A bar shows how much has arrived. It starts from what the server already has.',
      tags: 'sending',
      invoke: { id: 'transfer', src: 'transfer' },
      on: {
        'transfer.progressed': { actions: assign({ progress: ({ event }) => event.progress }) },
        'transfer.finished': {
          target: 'processing',
          actions: assign({ id: ({ event }) => event.id }),
        },
        'transfer.dropped': 'paused',
        'transfer.refused': {
          target: 'failed',
          actions: assign({ error: ({ event }) => event.error }),
        },
      },
    },
    paused: {
      description: 'The connection dropped. Nothing is lost, and it resumes by itself.',
      tags: 'paused',
      after: { reconnect: 'sending' },
    },
    processing: {
      description: 'The server has the whole file, and is processing it.',
      tags: 'processing',
      initial: 'asking',
      on: { 'upload.changed': '.asking' },
      states: {
        asking: {
          description: 'Asking whether the server has finished with it.',
          invoke: {
            id: 'fetchStatus',
            src: 'fetchStatus',
            input: ({ context }) => ({ id: context.id ?? '' }),
            onDone: [
              { guard: { type: 'isProcessing', params: answer }, target: 'waiting' },
              {
                guard: { type: 'isUsable', params: answer },
                target: '#uploader.ready',
                actions: { type: 'keepFile', params: answer },
              },
              { target: '#uploader.failed', actions: { type: 'keepFile', params: answer } },
            ],
            onError: [
              {
                guard: { type: 'isRefusal', params: ({ event }) => ({ error: event.error }) },
                target: '#uploader.failed',
                actions: assign({ error: ({ event }) => event.error }),
              },
              { target: 'waiting' },
            ],
          },
        },
        waiting: {
          description:
            'The server says when it has finished. In case that is missed, we ask again.',
          after: { askAgain: 'asking' },
        },
      },
    },
    ready: { description: 'It can be submitted.', tags: 'ready' },
    failed: {
      description: 'The cause is shown beside the file.',
      tags: 'failed',
      on: {
        'upload.retry': {
          target: 'sending',
          actions: assign({ progress: 0, id: undefined, file: undefined, error: undefined }),
        },
      },
    },
  },
});

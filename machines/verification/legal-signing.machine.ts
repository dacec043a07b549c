import { assign, setup } from 'xstate';
import { Refusal } from '#protocol/refusal.ts';
import type { LegalDocument } from '#protocol/verification/legal-routes.ts';
import { unbound } from '../unbound.ts';

export interface Loaded {
  expired: boolean;
  document: LegalDocument | null;
}

export type LegalSigningEvent =
  { type: 'document.sign'; signature: string } | { type: 'document.retry' };

interface Context {
  id: string;
  document: LegalDocument | null;
  error: unknown;
}

const signing = {
  'document.sign': { guard: 'hasSignature', target: '#legalSigning.signing' },
} as const;

export const legalSigningMachine = setup({
  types: {
    input: {} as { id: string },
    context: {} as Context,
    events: {} as LegalSigningEvent,
    tags: {} as 'loading' | 'failed' | 'notFound' | 'expired' | 'readable' | 'busy' | 'signed',
  },
  actors: {
    fetchDocument: unbound<Loaded, { id: string }>(),
    sign: unbound<void, { secret: string; signature: string }>(),
  },
  guards: {
    isExpired: (_, { expired }: Loaded) => expired,
    isSigned: (_, { document }: Loaded) => Boolean(document?.signed_at),
    isNotFound: (_, { error }: { error: unknown }) =>
      error instanceof Refusal && error.httpStatus === 404,
    hasSignature: ({ event }) => event.type === 'document.sign' && event.signature.trim() !== '',
  },
  actions: {
    keepDocument: assign((_, { document }: Loaded) => ({ document })),
    keepError: assign((_, { error }: { error: unknown }) => ({ error })),
    clearError: assign({ error: undefined }),
  },
}).createMachine({
  id: 'legalSigning',
  description: 'Shows an agreement or a consent to its signer, who signs by typing their name.',
  context: ({ input }) => ({ id: input.id, document: null, error: undefined }),
  initial: 'loading',
  states: {
    loading: {
      description: 'The document is on its way.',
      tags: 'loading',
      entry: 'clearError',
      invoke: {
        id: 'fetchDocument',
        src: 'fetchDocument',
        input: ({ context }) => ({ id: context.id }),
        onDone: [
          { guard: { type: 'isExpired', params: ({ event }) => event.output }, target: 'expired' },
          {
            guard: { type: 'isSigned', params: ({ event }) => event.output },
            target: 'signed',
            actions: { type: 'keepDocument', params: ({ event }) => event.output },
          },
          {
            target: 'shown',
            actions: { type: 'keepDocument', params: ({ event }) => event.output },
          },
        ],
        onError: [
          {
            guard: { type: 'isNotFound', params: ({ event }) => ({ error: event.error }) },
            target: 'error.NOT_FOUND',
          },
          {
            target: 'error.unreachable',
            actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
          },
        ],
      },
    },
    shown: { description: 'The signer reads, and may sign.', tags: 'readable', on: signing },
    expired: {
      description: 'It was not signed within seven days.',
      tags: 'expired',
      type: 'final',
    },
    signing: {
      description: 'Waiting for the server. Pressing again sends nothing.',
      tags: ['readable', 'busy'],
      entry: 'clearError',
      invoke: {
        id: 'sign',
        src: 'sign',
        input: ({ context, event }) => ({
          secret: context.document?.secret ?? '',
          signature: event.type === 'document.sign' ? event.signature : '',
        }),
        onDone: 'signed',
        onError: {
          target: 'error.SIGN_FAILED',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    signed: {
      description: 'It is signed, and stays readable.',
      tags: ['readable', 'signed'],
      type: 'final',
    },
    error: {
      description: 'Something stands in the way.',
      initial: 'unreachable',
      states: {
        unreachable: {
          description: 'The document could not be loaded.',
          tags: 'failed',
          on: { 'document.retry': '#legalSigning.loading' },
        },
        NOT_FOUND: { description: 'There is no such document for this account.', tags: 'notFound' },
        SIGN_FAILED: {
          description: 'The page says why, and the signer may try again.',
          tags: 'readable',
          on: signing,
        },
      },
    },
  },
});

import { assign, setup } from 'xstate';
import type { OpenedMedia } from '#protocol/media/records.ts';
import { unbound } from '../unbound.ts';

export interface ViewerContext {
  id: number | undefined;
  media: OpenedMedia | undefined;
  /** The place of the picture in view. A video has none. */
  selected: number | undefined;
  error: unknown;
}

export type ViewerEvent =
  | { type: 'viewer.open'; id: number }
  | { type: 'viewer.select'; index: number }
  | { type: 'viewer.refresh' }
  | { type: 'viewer.close' };

const NOTHING: ViewerContext = {
  id: undefined,
  media: undefined,
  selected: undefined,
  error: undefined,
};

const load = {
  src: 'loadMedia',
  input: ({ context }: { context: ViewerContext }) => ({ id: context.id ?? 0 }),
} as const;
const answer = ({ event }: { event: { output: OpenedMedia | null } }) => ({ media: event.output });
type Answer = ReturnType<typeof answer>;

export const viewerMachine = setup({
  types: {
    context: {} as ViewerContext,
    events: {} as ViewerEvent,
    tags: {} as 'open' | 'busy' | 'missing' | 'failed',
  },
  actors: { loadMedia: unbound<OpenedMedia | null, { id: number }>() },
  guards: {
    isMissing: (_, { media }: Answer) => media === null,
    hasThatPicture: ({ context: { media }, event }) =>
      event.type === 'viewer.select' && !media?.is_video && media?.items[event.index] !== undefined,
    isBeingPrepared: ({ context }) =>
      context.media?.items.some((item) => item.is_preparing) ?? false,
  },
  delays: { lookAgain: 3000 },
  actions: {
    clear: assign(NOTHING),
    forgetMedia: assign({ media: undefined, selected: undefined }),
    show: assign(({ context }, { media }: Answer) => ({
      media: media ?? undefined,
      selected: media?.is_video
        ? undefined
        : Math.min(context.selected ?? 0, (media?.items.length ?? 1) - 1),
    })),
  },
}).createMachine({
  id: 'mediaViewer',
  description: 'Shows one video or set of pictures, over the page or as a page of its own.',
  context: NOTHING,
  initial: 'closed',
  on: {
    'viewer.open': {
      target: '.loading',
      actions: ['clear', assign({ id: ({ event }) => event.id })],
    },
    'viewer.close': { target: '.closed', actions: 'clear' },
  },
  states: {
    closed: { description: 'Nothing is shown, and nothing is held.' },
    loading: {
      description: 'Asking what this visitor may see of it.',
      tags: ['open', 'busy'],
      entry: assign({ error: undefined }),
      invoke: {
        id: 'loadMedia',
        ...load,
        onDone: [
          { guard: { type: 'isMissing', params: answer }, target: 'missing' },
          { target: 'loaded', actions: { type: 'show', params: answer } },
        ],
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    loaded: {
      description: 'The item is known.',
      tags: 'open',
      initial: 'showing',
      on: {
        'viewer.select': {
          guard: 'hasThatPicture',
          actions: assign({ selected: ({ event }) => event.index }),
        },
        'viewer.refresh': '.refreshing',
      },
      states: {
        showing: {
          description: 'The media or its preview is in view. Pictures start at the first.',
          after: { lookAgain: { guard: 'isBeingPrepared', target: 'refreshing' } },
        },
        refreshing: {
          description: 'It stays in view while new addresses are fetched, as after a purchase.',
          invoke: {
            id: 'refreshMedia',
            ...load,
            onDone: [
              { guard: { type: 'isMissing', params: answer }, target: '#mediaViewer.missing' },
              { target: 'showing', actions: { type: 'show', params: answer } },
            ],
            onError: {
              target: '#mediaViewer.failed',
              actions: assign({ error: ({ event }) => event.error }),
            },
          },
        },
      },
    },
    missing: {
      description: 'There is no such media for this visitor, and a placeholder says so.',
      tags: ['open', 'missing'],
      entry: 'forgetMedia',
    },
    failed: {
      description: 'It explains the failure and offers to try again.',
      tags: ['open', 'failed'],
      entry: 'forgetMedia',
      on: { 'viewer.refresh': 'loading' },
    },
  },
});

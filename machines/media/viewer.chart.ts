import type { OpenedMedia } from '#protocol/media/records.ts';
import { defineChart } from '../testing/chart.ts';
import { viewerMachine } from './viewer.machine.ts';

const sample = (is_video: boolean, ...preparing: boolean[]): OpenedMedia =>
  ({ is_video, items: preparing.map((is_preparing) => ({ is_preparing })) }) as OpenedMedia;
const FOUND = ['loadMedia.done:pictures', 'loadMedia.done:video', 'loadMedia.done:preparing'];

export default defineChart(viewerMachine, {
  title: 'The media viewer',
  area: 'content',
  side: 'client',
  talksTo: {
    API: "Gives the item and the visitor's addresses",
    mediaPurchase: 'Asks for a refresh',
  },
  starts: ['mediaPurchase'],

  events: {
    'viewer.open': { item: { id: 7 } },
    'viewer.select': { second: { index: 1 }, pastTheEnd: { index: 2 } },
  },
  calls: {
    loadMedia: {
      words: 'Fetch the item',
      outputs: {
        pictures: sample(false, false, false),
        video: sample(true, false),
        preparing: sample(true, true),
        none: null,
      },
    },
  },
  view: ({ media, selected }) => ({ media, selected }),
  words: {
    'viewer.open': 'The visitor opens an item',
    'viewer.select': 'They choose a picture',
    'viewer.refresh': 'They buy it, retry, or an address runs out',
    'viewer.close': 'They close it',
  },
  guards: {
    isMissing: 'there is no such item',
    hasThatPicture: 'the set has that picture',
    isBeingPrepared: 'the watermarked copy is not ready',
  },
  delays: { lookAgain: { words: 'the pause before asking again', ms: 3000 } },

  states: {
    closed: { check: ({ context }) => !context.media && context.selected === undefined },
    loading: { shows: ['open', 'busy'], runs: 'loadMedia', check: ({ context }) => !context.media },
    loaded: { shows: 'open' },
    'loaded.showing': {},
    'loaded.refreshing': { runs: 'loadMedia' },
    missing: { shows: ['open', 'missing'], check: ({ context }) => !context.media },
    failed: { shows: ['open', 'failed'], check: ({ context }) => !!context.error },
  },
  rules: {
    'Opening loads the item, and closing clears it': [
      { when: 'start', then: 'closed' },
      { when: 'viewer.open', then: 'loading', check: ({ did }) => did('loadMedia', { id: 7 }) },
      { when: 'viewer.close', then: 'closed' },
      { when: FOUND, then: 'loaded.showing' },
      { when: 'loadMedia.done:none', then: 'missing' },
      { when: 'loadMedia.error', then: 'failed' },
      { given: 'failed', when: 'viewer.refresh', then: 'loading' },
    ],
    'Pictures start at the first, and only one that exists can be chosen': [
      {
        given: 'loading',
        when: 'loadMedia.done:pictures',
        then: 'loaded.showing',
        check: ({ context }) => context.selected === 0,
      },
      {
        given: 'loaded',
        when: 'viewer.select:second',
        if: ({ before }) => !before.media?.is_video,
        then: 'same',
        check: ({ context }) => context.selected === 1,
      },
      {
        when: 'viewer.select:pastTheEnd',
        then: 'same',
        check: ({ context, before }) => context.selected === before.selected,
      },
    ],
    'A refresh keeps the picture in view': [
      {
        given: 'loaded',
        when: 'viewer.refresh',
        then: 'loaded.refreshing',
        check: ({ context }) => !!context.media,
      },
      {
        given: 'loaded.refreshing',
        when: 'loadMedia.done:pictures',
        then: 'loaded.showing',
        check: ({ context, before }) => context.selected === (before.selected ?? 0),
      },
    ],
    'It asks again by itself only while a copy is being prepared': [
      {
        when: 'after:lookAgain',
        if: ({ before }) => !!before.media?.items[0]?.is_preparing,
        then: 'loaded.refreshing',
      },
      {
        when: 'after:lookAgain',
        if: ({ before }) => !before.media?.items[0]?.is_preparing,
        then: 'same',
        does: [],
      },
    ],
  },
  invariants: {
    'A video has no selected picture': ({ context }) =>
      !context.media?.is_video || context.selected === undefined,
  },
});

import { defineChart } from '../testing/chart.ts';
import { playersOf, swipeMachine, type SwipeContext } from './swipe.machine.ts';

const playing = (context: SwipeContext): number[] => playersOf(context).map(({ id }) => id);

export default defineChart(swipeMachine, {
  title: 'The swipe feed',
  area: 'browse',
  side: 'client',
  talksTo: { listing: 'Supplies the live rooms', swipeLibrary: 'Keeps hides and collections' },
  starts: ['listing', 'swipeLibrary', 'room', 'playback', 'tip'],

  inputs: { atTop: { current: undefined }, atChosenRoom: { current: 2 } },
  events: { 'rooms.changed': { four: { ids: [1, 2, 3, 4] }, none: { ids: [] } } },
  view: ({ queue, current, step }) => [queue.length, current, Math.min(step, 2)],
  words: {
    'rooms.changed': 'The live rooms change',
    'swipe.next': 'The viewer swipes up',
    'swipe.previous': 'The viewer swipes down',
    'swipe.hide': 'The viewer hides this model',
    'collections.open': 'The viewer presses Save',
    'collections.close': 'The viewer closes the collections',
  },
  guards: {
    hasRooms: 'a room is live',
    hasOtherRooms: 'there is another room',
    hasEarlierRoom: 'the viewer has come from another room',
  },
  delays: { slide: { words: 'a quarter of a second', ms: 250 } },
  effects: {
    hide: 'Keep this model out of the feed',
    arrive: 'Note the place, and fetch more if needed',
  },

  states: {
    empty: { check: ({ context }) => playing(context).length === 0 },
    watching: { shows: 'watching' },
    'watching.resting': {},
    'watching.sliding': {},
    'watching.collecting': { shows: 'collecting' },
  },
  rules: {
    'The feed starts once a room is live, at the chosen one if there is one': [
      { when: 'start', then: 'empty' },
      { given: 'empty', when: 'rooms.changed:none', then: 'same', does: [] },
      {
        given: 'empty',
        when: 'rooms.changed:four',
        then: 'watching.resting',
        does: 'arrive',
        check: ({ before, context }) => context.current === (before.current ?? 1),
      },
    ],
    'A swipe shows a room that was already playing': [
      {
        given: 'watching.resting',
        when: 'swipe.next',
        if: ({ before }) => before.queue.length > 1,
        then: 'watching.sliding',
        check: ({ before, context }) => context.current === playing(before).at(-1),
      },
      {
        given: 'watching.resting',
        when: 'swipe.previous',
        if: ({ before }) => before.queue.length > 1 && before.step > 0,
        then: 'watching.sliding',
        check: ({ before, context }) => context.current === playing(before)[0],
      },
      { when: 'after:slide', then: 'watching.resting', does: 'arrive' },
    ],
    'A swipe does nothing where there is nowhere to go, or while a slide or a dialog lasts': [
      { when: 'swipe.previous', if: ({ before }) => before.step === 0, then: 'same', does: [] },
      { when: 'swipe.next', if: ({ before }) => before.queue.length < 2, then: 'same', does: [] },
      {
        given: ['watching.sliding', 'watching.collecting'],
        when: 'swipe.next',
        then: 'same',
        does: [],
      },
    ],
    'The room being watched stays, whatever becomes of it': {
      given: 'watching',
      when: 'rooms.changed',
      then: 'same',
      check: ({ before, context }) => context.current === before.current,
    },
    'A hidden model leaves the feed at once': [
      {
        given: 'watching.resting',
        when: 'swipe.hide',
        if: ({ before }) => before.queue.length > 1,
        then: 'watching.resting',
        check: ({ before, context, did }) =>
          did('hide', { id: before.current }) && !playing(context).includes(before.current ?? 0),
      },
      {
        given: 'watching.resting',
        when: 'swipe.hide',
        if: ({ before }) => before.queue.length === 1,
        then: 'empty',
        does: 'hide',
      },
    ],
    'Collections open over the feed': [
      { given: 'watching.resting', when: 'collections.open', then: 'watching.collecting' },
      { given: 'watching.collecting', when: 'collections.close', then: 'watching.resting' },
    ],
  },
  invariants: {
    'There are never more than three players': ({ context }) => playing(context).length <= 3,
    'The room being watched has a player': ({ is, context }) =>
      is('empty') || playing(context).includes(context.current ?? 0),
  },
});

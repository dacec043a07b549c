import { defineChart } from '../testing/chart.ts';
import { audienceMachine } from './audience.machine.ts';

const shows = {
  private: { show: { kind: 'private', id: 1 } },
  ticket: { show: { kind: 'ticket', id: 1 } },
} as const;

export default defineChart(audienceMachine, {
  title: 'Who gets the picture',
  area: 'stream',
  side: 'server',
  talksTo: { 'Media nodes': 'Close the old epoch, and open the new one at a keyframe' },
  starts: [],
  events: { 'show.start': shows, 'show.end': shows },
  view: ({ show, isSwitching }) => ({ kind: show?.kind, isSwitching }),
  words: {
    'show.start': 'A paid show starts',
    'show.end': 'A paid show ends',
    'break.start': 'The model takes a break',
    'public.resume': 'The model presses “Back to public”',
    'cut.confirmed': 'The media node confirms the cut, or its lease lapses',
  },
  guards: {
    isThisShow: 'it is the running show',
    isAnotherShow: 'it is another show',
    isSwitching: 'a cut is under way',
  },
  effects: {
    startEpoch: 'Start a new epoch, and forget who was admitted',
    announceCut: 'Tell the model, the room and the show',
  },
  states: {
    public: { check: ({ context }) => context.show === null },
    show: { check: ({ context }) => context.show !== null },
    held: { check: ({ context }) => context.show === null },
    break: { check: ({ context }) => context.show === null },
  },
  rules: {
    'Every show has an epoch of its own': [
      { given: ['public', 'held', 'break'], when: 'show.start', then: 'show', does: 'startEpoch' },
      {
        given: 'show',
        when: 'show.start',
        then: 'same',
        check: ({ before, context, did }) =>
          did('startEpoch') === (before.show?.kind !== context.show?.kind),
      },
    ],
    'Only its own end closes a show, and the picture is then held': [
      {
        given: 'show',
        when: 'show.end',
        if: ({ before, step }) => step === `show.end:${before.show?.kind}`,
        then: 'held',
        does: 'startEpoch',
      },
      {
        given: 'show',
        when: 'show.end',
        if: ({ before, step }) => step !== `show.end:${before.show?.kind}`,
        then: 'same',
        does: [],
      },
      { given: 'show', when: ['public.resume', 'break.start'], then: 'same', does: [] },
    ],
    'The model decides when the public sees the picture': [
      { given: 'public', when: 'break.start', then: 'break', does: 'startEpoch' },
      { given: ['held', 'break'], when: 'public.resume', then: 'public', does: 'startEpoch' },
    ],
    'A cut is announced once, when it is confirmed': [
      {
        when: 'cut.confirmed',
        then: 'same',
        check: ({ before, context, did }) =>
          did('announceCut') === before.isSwitching && !context.isSwitching,
      },
    ],
  },
  invariants: {
    'A new epoch waits for its confirmation': ({ did, context }) =>
      !did('startEpoch') || context.isSwitching,
  },
});

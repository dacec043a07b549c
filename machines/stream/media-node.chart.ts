import { defineChart } from '../testing/chart.ts';
import { mediaNodeMachine } from './media-node.machine.ts';

const DEADLINE = 60_000;

export default defineChart(mediaNodeMachine, {
  title: 'Draining a media node',
  area: 'stream',
  side: 'server',
  talksTo: { transmission: 'Loses its source here, which then connects to another node' },
  starts: [],
  events: {
    'node.drain': { patient: { deadlineMs: null }, limited: { deadlineMs: DEADLINE } },
    'node.reported': {
      empty: { isEmpty: true, nowMs: DEADLINE },
      early: { isEmpty: false, nowMs: DEADLINE - 1 },
      late: { isEmpty: false, nowMs: DEADLINE },
    },
  },
  view: ({ deadlineMs }) => ({ deadlineMs }),
  words: {
    'node.drain': 'The operator drains the node',
    'node.resume': 'The operator puts it back in service',
    'node.reported': 'The node reports what it carries',
  },
  guards: {
    isEmpty: 'it carries nothing',
    isInUse: 'it carries something',
    isOverdue: "the operator's deadline has passed",
  },
  effects: {
    moveFreeRooms: 'Send away the rooms that are not in a paid show',
    moveEverything: 'Send away every room, and end every call',
  },
  states: {
    serving: { check: ({ context }) => context.deadlineMs === null },
    draining: { check: ({ can }) => can({ type: 'node.resume' }) },
    drained: { check: ({ did }) => !did('moveFreeRooms') && !did('moveEverything') },
  },
  rules: {
    'The operator starts a drain, and the latest deadline counts': [
      {
        given: ['serving', 'draining'],
        when: 'node.drain',
        then: 'draining',
        check: ({ context, step }) =>
          context.deadlineMs === (step === 'node.drain:limited' ? DEADLINE : null),
      },
    ],
    'A node in service sends nobody away': [
      { given: 'serving', when: 'node.reported', then: 'same', does: [] },
    ],
    'Paid shows stay until they end, or until the deadline': [
      { given: 'draining', when: 'node.reported:early', then: 'same', does: 'moveFreeRooms' },
      {
        given: 'draining',
        when: 'node.reported:late',
        if: ({ before }) => before.deadlineMs === null,
        then: 'same',
        does: 'moveFreeRooms',
      },
      {
        given: 'draining',
        when: 'node.reported:late',
        if: ({ before }) => before.deadlineMs !== null,
        then: 'same',
        does: 'moveEverything',
      },
    ],
    'Only an empty node counts as drained': [
      { given: ['draining', 'drained'], when: 'node.reported:empty', then: 'drained', does: [] },
      { given: 'drained', when: ['node.reported:early', 'node.reported:late'], then: 'draining' },
    ],
    'A drain can be called off': [
      { given: ['draining', 'drained'], when: 'node.resume', then: 'serving', does: [] },
    ],
  },
  invariants: {
    'No paid show is cut before a deadline that the operator set': ({ did, context, step }) =>
      !did('moveEverything') || (context.deadlineMs !== null && step === 'node.reported:late'),
  },
});

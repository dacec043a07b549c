import { defineChart } from '../testing/chart.ts';
import { caseMachine } from './case.machine.ts';

const HOUR = 3_600_000;
const UNTIL = 900 * HOUR;
const within = (hours: number) => ({ nowMs: 0, dueMs: hours * HOUR });
const reversals = ['restore', 'liftSuspension'] as const;

export default defineChart(caseMachine, {
  title: 'A moderation case',
  area: 'moderation',
  side: 'server',
  talksTo: {
    Staff: 'Are alerted, and decide',
    Owner: 'Hears of a sanction, and may appeal',
    transmission: 'Is cut off',
  },

  inputs: {
    spam: { reason: 'fraud', ...within(168) },
    grave: { reason: 'minor', ...within(1) },
  },
  events: {
    'report.added': {
      milder: { reason: 'other', ...within(200) },
      graver: { reason: 'non_consent', ...within(48) },
    },
    'case.act': {
      remove: { removes: true, suspendUntilMs: null },
      suspend: { removes: false, suspendUntilMs: UNTIL },
      neither: { removes: false, suspendUntilMs: null },
    },
    'case.escalate': { now: { suspendUntilMs: UNTIL, ...within(2) } },
    'appeal.filed': { now: within(100) },
    'deadline.checked': {
      early: ({ remindMs }) => ({ nowMs: (remindMs ?? 0) - 1 }),
      due: ({ remindMs }) => ({ nowMs: remindMs ?? UNTIL }),
    },
  },
  view: (held) => [held.reason, held.remindMs === null, held.isRemoved, held.suspendedUntilMs],
  words: {
    'report.added': 'Someone else reports the same thing',
    'case.claim': 'A moderator takes the case',
    'content.hide': 'A moderator hides the content for now',
    'case.dismiss': 'Staff dismiss the case',
    'case.act': 'Staff remove the content or suspend its owner',
    'case.escalate': 'Staff take the child-safety action',
    'authority.told': 'An admin records the report to the authorities',
    'appeal.filed': 'The owner appeals',
    'appeal.refer': 'Staff refer the appeal to a neutral body',
    'appeal.grant': 'The appeal is granted',
    'appeal.deny': 'The appeal is denied',
    'deadline.checked': 'The deadline is checked',
  },
  guards: {
    isShown: 'it is not hidden yet',
    doesSomething: 'at least one of the two is chosen',
    isReminderDue: 'a quarter of the time is left, and staff were not reminded',
  },
  effects: {
    takeDown: 'Take the content down',
    restore: 'Show the content again',
    suspend: 'Suspend the owner',
    liftSuspension: 'Lift the suspension',
    cutStream: 'Cut the owner’s stream',
    placeHold: 'Place a legal hold',
    alertStaff: 'Alert staff',
    tellReporters: 'Tell those who reported it',
    tellOwner: 'Tell the owner',
  },

  states: {
    'open.waiting': { check: ({ context }) => context.dueMs !== null },
    'open.reviewing': { check: ({ context }) => context.dueMs !== null },
    escalated: { check: ({ context }) => context.dueMs === 2 * HOUR && context.reason === 'minor' },
    reported: { check: ({ context, count }) => context.dueMs === null && count('placeHold') === 2 },
    dismissed: { check: ({ context }) => context.dueMs === null },
    actioned: { check: ({ context, count }) => context.dueMs === null && count('tellOwner') === 1 },
    'appeal.appealed': { check: ({ context }) => context.dueMs === 100 * HOUR },
    'appeal.referred': { check: ({ context }) => context.dueMs === null },
    upheld: { check: ({ context }) => context.dueMs === null },
    overturned: { check: ({ context }) => context.dueMs === null },
  },
  rules: {
    'Only a grave report alerts staff at once': [
      {
        when: 'start',
        then: 'open.waiting',
        check: ({ did, input, context }) =>
          did('alertStaff') === (input === 'grave') &&
          context.remindMs === (input === 'grave' ? 0.75 : 126) * HOUR,
      },
      { given: 'open.waiting', when: 'case.claim', then: 'open.reviewing', does: [] },
    ],
    'A further report never makes a case milder or later': [
      {
        given: 'open',
        when: 'report.added:milder',
        then: 'same',
        does: [],
        check: ({ before, context }) =>
          context.reason === before.reason && context.dueMs === before.dueMs,
      },
      {
        given: 'open',
        when: 'report.added:graver',
        if: ({ before }) => before.reason === 'fraud',
        then: 'same',
        does: 'alertStaff',
        check: ({ context }) => context.reason === 'non_consent' && context.dueMs === 48 * HOUR,
      },
    ],
    'Staff are reminded once, with a quarter of the time left': [
      { when: 'deadline.checked:early', then: 'same', does: [] },
      {
        when: 'deadline.checked:due',
        then: 'same',
        check: ({ before, context, did }) =>
          did('alertStaff', { about: 'due_soon' }) === (before.remindMs !== null) &&
          context.remindMs === null,
      },
    ],
    'Content can be hidden before anything is decided': {
      given: 'open',
      when: 'content.hide',
      then: 'same',
      check: ({ before, context, did }) =>
        context.isRemoved && did('takeDown') !== before.isRemoved,
    },
    'A sanction is carried out, and both sides are told': [
      {
        given: 'open',
        when: 'case.act:remove',
        then: 'actioned',
        does: ['takeDown', 'tellReporters', 'tellOwner'],
        never: 'suspend',
      },
      {
        given: 'open',
        when: 'case.act:suspend',
        then: 'actioned',
        check: ({ did, before }) =>
          did('suspend', { untilMs: UNTIL }) && did('restore') === before.isRemoved,
      },
      { given: 'open', when: 'case.act:neither', then: 'same', does: [] },
    ],
    'The child-safety action does everything in one step': [
      {
        given: 'open',
        when: 'case.escalate',
        then: 'escalated',
        does: ['cutStream', 'takeDown', 'suspend', 'placeHold', 'alertStaff'],
      },
      { given: 'escalated', when: 'authority.told', then: 'reported', does: 'tellReporters' },
    ],
    'A dismissal or a granted appeal undoes what the case did, and no more': [
      {
        given: ['open', 'escalated'],
        when: 'case.dismiss',
        then: 'dismissed',
        does: 'tellReporters',
      },
      { given: 'appeal', when: 'appeal.grant', then: 'overturned', does: 'tellOwner' },
      {
        when: ['case.dismiss', 'appeal.grant'],
        if: ({ was, step }) =>
          step === 'appeal.grant' ? was('appeal') : was('open') || was('escalated'),
        then: [],
        check: ({ did, before }) =>
          did('restore') === before.isRemoved &&
          did('liftSuspension') === (before.suspendedUntilMs !== null),
      },
    ],
    'The decision stands until an appeal is granted': [
      {
        given: 'actioned',
        when: 'appeal.filed',
        then: 'appeal.appealed',
        does: 'alertStaff',
        never: reversals,
      },
      {
        given: 'appeal.appealed',
        when: 'appeal.refer',
        then: 'appeal.referred',
        does: 'tellOwner',
      },
      { given: 'appeal', when: 'appeal.deny', then: 'upheld', does: 'tellOwner', never: reversals },
    ],
  },
  invariants: {
    'The suspect in a child-safety case is never told': ({ count }) =>
      count('placeHold') === 0 || count('tellOwner') === 0,
    'There is no reminder without a deadline': ({ context }) =>
      context.dueMs !== null || context.remindMs === null,
  },
});

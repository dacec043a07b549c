import { assign, enqueueActions, setup } from 'xstate';
import { severityOf, type ReportReason } from '#protocol/moderation/cases.ts';
import { effect } from '../unbound.ts';

export interface CaseContext {
  /** The gravest that anyone gave. */
  reason: ReportReason;
  /** When staff must have acted. Null once they owe nothing. */
  dueMs: number | null;
  remindMs: number | null;
  isRemoved: boolean;
  suspendedUntilMs: number | null;
}

interface Timed {
  nowMs: number;
  dueMs: number;
}
interface Report extends Timed {
  reason: ReportReason;
}
interface Sanction {
  removes: boolean;
  suspendUntilMs: number | null;
}

export type CaseEvent =
  | ({ type: 'report.added' } & Report)
  | { type: 'case.claim' }
  | { type: 'content.hide' }
  | { type: 'case.dismiss' }
  | ({ type: 'case.act' } & Sanction)
  | ({ type: 'case.escalate'; suspendUntilMs: number } & Timed)
  | { type: 'authority.told' }
  | ({ type: 'appeal.filed' } & Timed)
  | { type: 'appeal.refer' }
  | { type: 'appeal.grant' }
  | { type: 'appeal.deny' }
  | { type: 'deadline.checked'; nowMs: number };

export type Alert = 'urgent' | 'due_soon' | 'appeal';

/** Staff are reminded when a quarter of the time is left. */
const clockFor = ({ nowMs, dueMs }: Timed): Pick<CaseContext, 'dueMs' | 'remindMs'> => ({
  dueMs,
  remindMs: Math.round(dueMs - (dueMs - nowMs) / 4),
});
const isUrgent = (reason: ReportReason): boolean => severityOf(reason) <= severityOf('danger');
const alert = (about: Alert) => ({ type: 'alertStaff', params: { about } }) as const;

/** Where an event wants the content and the account. Any other undoes what the case has done. */
function sanctionOf(event: CaseEvent): Sanction {
  if (event.type === 'case.act') return event;
  if (event.type === 'case.escalate') return { ...event, removes: true };
  return { removes: event.type === 'content.hide', suspendUntilMs: null };
}

/** Runs on the server, as pure steps. */
export const caseMachine = setup({
  types: { input: {} as Report, context: {} as CaseContext, events: {} as CaseEvent },
  guards: {
    isShown: ({ context }) => !context.isRemoved,
    doesSomething: ({ event }) =>
      event.type === 'case.act' && (event.removes || event.suspendUntilMs !== null),
    isReminderDue: ({ context, event }) =>
      event.type === 'deadline.checked' && event.nowMs >= (context.remindMs ?? Infinity),
  },
  actions: {
    takeDown: effect(),
    restore: effect(),
    suspend: effect<{ untilMs: number }>(),
    liftSuspension: effect(),
    cutStream: effect(),
    placeHold: effect(),
    alertStaff: effect<{ about: Alert }>(),
    tellReporters: effect(),
    tellOwner: effect(),
    startClock: assign(({ event }) => ('dueMs' in event ? clockFor(event) : {})),
    stopClock: assign({ dueMs: null, remindMs: null }),
    enforce: enqueueActions(({ context, event, enqueue }) => {
      const { removes, suspendUntilMs: untilMs } = sanctionOf(event);
      enqueue.assign({ isRemoved: removes, suspendedUntilMs: untilMs });
      if (removes) enqueue({ type: 'takeDown' });
      else if (context.isRemoved) enqueue({ type: 'restore' });
      if (untilMs !== null) enqueue({ type: 'suspend', params: { untilMs } });
      else if (context.suspendedUntilMs !== null) enqueue({ type: 'liftSuspension' });
    }),
  },
}).createMachine({
  id: 'moderationCase',
  description: 'All reports about one thing, from the first to the last appeal.',
  context: ({ input }) => ({
    ...{ reason: input.reason, isRemoved: false, suspendedUntilMs: null },
    ...clockFor(input),
  }),
  entry: enqueueActions(({ context, enqueue }) => {
    if (isUrgent(context.reason)) enqueue(alert('urgent'));
  }),
  on: {
    'deadline.checked': {
      description: 'Staff are reminded once, when a quarter of the time is left.',
      guard: 'isReminderDue',
      actions: [assign({ remindMs: null }), alert('due_soon')],
    },
  },
  initial: 'open',
  states: {
    open: {
      description: 'Nothing is decided. The case is in the queue by severity, then by deadline.',
      initial: 'waiting',
      on: {
        'report.added': {
          description: 'A further report can make a case graver and due sooner, never the reverse.',
          actions: enqueueActions(({ context, event, enqueue }) => {
            if (event.dueMs < (context.dueMs ?? Infinity)) enqueue.assign(clockFor(event));
            if (severityOf(event.reason) >= severityOf(context.reason)) return;
            enqueue.assign({ reason: event.reason });
            if (isUrgent(event.reason)) enqueue(alert('urgent'));
          }),
        },
        'content.hide': {
          description: 'The content is hidden while staff decide.',
          guard: 'isShown',
          actions: 'enforce',
        },
        'case.dismiss': 'dismissed',
        'case.act': {
          guard: 'doesSomething',
          target: 'actioned',
          actions: 'enforce',
        },
        'case.escalate': {
          description: 'One step stops the stream, hides the content, suspends and places a hold.',
          target: 'escalated',
          actions: [
            assign({ reason: 'minor' }),
            'placeHold',
            'cutStream',
            'enforce',
            'startClock',
            alert('urgent'),
          ],
        },
      },
      states: {
        waiting: {
          description: 'Nobody has taken the case yet.',
          on: { 'case.claim': 'reviewing' },
        },
        reviewing: { description: 'A moderator is looking at it. Any other may still decide it.' },
      },
    },
    escalated: {
      description: 'A child may be at risk. An admin owes a report, and the suspect is not told.',
      on: {
        'authority.told': 'reported',
        'case.dismiss': { description: 'It was a false alarm.', target: 'dismissed' },
      },
    },
    reported: {
      description: 'The report is on record, and the legal hold runs afresh from today.',
      type: 'final',
      entry: ['stopClock', 'placeHold', 'tellReporters'],
    },
    dismissed: {
      description: 'No rule was broken. Whatever was hidden is shown again.',
      type: 'final',
      entry: ['stopClock', 'enforce', 'tellReporters'],
    },
    actioned: {
      description: 'The content is removed, or its owner suspended. The owner may appeal once.',
      entry: ['stopClock', 'tellReporters', 'tellOwner'],
      on: {
        'appeal.filed': {
          target: 'appeal',
          actions: ['startClock', alert('appeal')],
        },
      },
    },
    appeal: {
      description: 'The decision stands while the appeal is heard.',
      initial: 'appealed',
      on: { 'appeal.grant': 'overturned', 'appeal.deny': 'upheld' },
      states: {
        appealed: {
          description: 'Staff look at the case again.',
          on: { 'appeal.refer': 'referred' },
        },
        referred: {
          description: 'A neutral body decides, in its own time. Staff record its answer.',
          entry: ['stopClock', 'tellOwner'],
        },
      },
    },
    upheld: {
      description: 'The decision is final.',
      type: 'final',
      entry: ['stopClock', 'tellOwner'],
    },
    overturned: {
      description: 'The content is back, and the suspension is lifted.',
      type: 'final',
      entry: ['stopClock', 'enforce', 'tellOwner'],
    },
  },
});

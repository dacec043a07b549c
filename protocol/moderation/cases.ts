import * as z from 'zod/mini';

/** What can be reported. The area that owns a kind declares it with `moderation.addReportable`. */
export const reportKind = z.enum([
  'room',
  'profile',
  'chat_line',
  'media',
  'message',
  'post',
  'order',
  'ai_message',
  /** A place that a takedown request names, and that staff have yet to find. */
  'address',
]);
export type ReportKind = z.output<typeof reportKind>;

/** Gravest first, which is the order of the queue. */
export const reportReason = z.enum([
  'minor',
  'non_consent',
  'danger',
  'illegal',
  'harassment',
  'copyright',
  'fraud',
  'other',
]);
export type ReportReason = z.output<typeof reportReason>;

/** 0 is the gravest. */
export const severityOf = (reason: ReportReason): number => reportReason.options.indexOf(reason);

export const caseState = z.enum([
  'waiting',
  'reviewing',
  'escalated',
  'reported',
  'dismissed',
  'actioned',
  'appealed',
  'referred',
  'upheld',
  'overturned',
]);
export type CaseState = z.output<typeof caseState>;

/** The states in which staff still owe something. */
export const OPEN_STATES: CaseState[] = [
  'waiting',
  'reviewing',
  'escalated',
  'appealed',
  'referred',
];

export const DETAILS_LENGTH = 4000;

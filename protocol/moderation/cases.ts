import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';
import { text } from './schemas.ts';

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
  'match',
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
export const MAX_SUSPENSION_DAYS = 36_500;

/** What those who reported something learn of it. */
export const outcome = z.enum(['open', 'removed', 'actioned', 'declined']);
export type Outcome = z.output<typeof outcome>;

/** In what capacity someone asks for a takedown. */
export const capacity = z.enum(['depicted', 'representative', 'rights_holder', 'witness']);
export type Capacity = z.output<typeof capacity>;

export const caseSummary = z.object({
  id: z.number(),
  kind: reportKind,
  title: z.string(),
  owner: z.nullable(z.string()),
  reason: reportReason,
  state: caseState,
  assignee: z.nullable(z.string()),
  reports: z.number(),
  created_at: timestamp,
  deadline_at: z.nullable(timestamp),
  is_overdue: z.boolean(),
  /** Null unless a legal hold is in force. */
  held_until: z.nullable(timestamp),
});
export type CaseSummary = z.output<typeof caseSummary>;

/** Who signed a takedown request. */
export const claimant = z.object({
  name: z.string(),
  email: z.string(),
  capacity,
  signature: z.string(),
  /** These two are for a copyright notice. */
  work: z.string(),
  postal_address: z.string(),
});
export type Claimant = z.output<typeof claimant>;

const note = text(DETAILS_LENGTH);
const noted = <Type extends string>(type: Type) => z.object({ type: z.literal(type), note });

/** What staff can do in a case. The note of a sanction or of an appeal's answer goes to the owner. */
export const caseAction = z.discriminatedUnion('type', [
  z.object({ type: z.literal('claim') }),
  z.object({ type: z.literal('hide') }),
  z.extend(noted('act'), {
    removes: z.boolean(),
    suspend_days: z.int().check(z.gte(0), z.lte(MAX_SUSPENSION_DAYS)),
  }),
  z.extend(noted('record_report'), { authority: text(200), reference: text(200) }),
  z.object({ type: z.literal('locate'), address: text(500) }),
  ...(['note', 'dismiss', 'escalate', 'refer', 'grant', 'deny'] as const).map(noted),
  ...(['hold', 'release_hold'] as const).map(noted),
]);
export type CaseAction = z.output<typeof caseAction>;
export type CaseActionType = CaseAction['type'];

export const caseRecord = z.extend(caseSummary, {
  path: z.nullable(z.string()),
  is_removed: z.boolean(),
  is_removable: z.boolean(),
  suspended_until: z.nullable(timestamp),
  /** The reports and the evidence are left out, as only admins may see those of this case. */
  is_restricted: z.boolean(),
  reportList: z.array(
    z.object({
      id: z.number(),
      reason: reportReason,
      details: z.string(),
      /** Null for a guest. */
      reporter: z.nullable(z.string()),
      claimant: z.nullable(claimant),
      created_at: timestamp,
    }),
  ),
  evidence: z.array(
    z.object({
      id: z.number(),
      text: z.nullable(z.string()),
      /** The media type of a file. */
      type: z.nullable(z.string()),
      sha256: z.string(),
      created_at: timestamp,
    }),
  ),
  history: z.array(
    z.object({
      id: z.number(),
      action: z.string(),
      actor: z.nullable(z.string()),
      note: z.string(),
      created_at: timestamp,
    }),
  ),
  authorityReports: z.array(
    z.object({ authority: z.string(), reference: z.string(), created_at: timestamp }),
  ),
  /** What the caller may do now. */
  actions: z.array(z.string()) as unknown as z.ZodMiniType<CaseActionType[], CaseActionType[]>,
});
export type CaseRecord = z.output<typeof caseRecord>;

/** A sanction, as the person whom it hit sees it. It never says who reported them. */
export const decision = z.object({
  id: z.number(),
  title: z.string(),
  reason: reportReason,
  state: caseState,
  explanation: z.string(),
  is_removed: z.boolean(),
  suspended_until: z.nullable(timestamp),
  may_appeal: z.boolean(),
  created_at: timestamp,
});
export type Decision = z.output<typeof decision>;

import * as z from 'zod/mini';
import { accountFlag } from '../account/flags.ts';
import { complianceStatus, role } from '../account/user.ts';
import { roomStatus } from '../room/status.ts';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import {
  caseAction,
  caseRecord,
  caseSummary,
  DETAILS_LENGTH,
  MAX_SUSPENSION_DAYS,
  reportReason,
} from './cases.ts';
import { idParam, idParams, optionalText, pageParam, text } from './schemas.ts';

export const queueView = z.enum(['open', 'appeals', 'held', 'closed']);
export type QueueView = z.output<typeof queueView>;

export const userFilter = z.enum(['all', 'models', 'staff', 'flagged', 'suspended']);
export type UserFilter = z.output<typeof userFilter>;

const liveRoom = z.object({
  username: z.string(),
  status: roomStatus,
  subject: z.string(),
  viewers: z.number(),
  thumbUrl: z.string(),
  /** The gravest case about this room that is still open. */
  case_id: z.nullable(z.number()),
});
export type LiveRoom = z.output<typeof liveRoom>;

const userRecord = z.object({
  id: z.number(),
  username: z.string(),
  /** For admins only. */
  email: z.nullable(z.string()),
  type: z.enum(['member', 'model']),
  roles: z.array(role),
  flags: z.array(accountFlag),
  is_age_verified: z.boolean(),
  compliance_status: complianceStatus,
  suspended_until: z.nullable(timestamp),
  /** The white-label that they belong to. */
  home_domain: z.nullable(z.string()),
  created_at: timestamp,
});
export type UserRecord = z.output<typeof userRecord>;

const auditEntry = z.object({
  id: z.number(),
  action: z.string(),
  actor: z.nullable(z.string()),
  subject: z.nullable(z.string()),
  details: z.record(z.string(), z.unknown()),
  created_at: timestamp,
});
export type AuditRecord = z.output<typeof auditEntry>;

const tally = z.object({
  cases: z.number(),
  reports: z.number(),
  removed: z.number(),
  suspended: z.number(),
  dismissed: z.number(),
  open: z.number(),
  late: z.number(),
  appealed: z.number(),
  overturned: z.number(),
  to_authorities: z.number(),
});
export type Tally = z.output<typeof tally>;
export const TALLIED = Object.keys(tally.shape) as (keyof Tally)[];

const monthParams = z.object({
  month: z.string().check(z.regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'must be a month, as YYYY-MM')),
});
const siteTerms = z.extend(ok, { terms: z.array(z.string()) });
const grounds = z.object({ reason: reportReason, note: text(DETAILS_LENGTH) });
const opened = z.extend(ok, { case_id: z.number() });
const paged = { ...ok.shape, total: z.number() };

const read = { method: 'GET', access: 'moderator', limit: 'read' } as const;
const write = { method: 'POST', access: 'moderator', limit: 'write' } as const;

export const safetyRoutes = {
  wall: route({
    ...read,
    path: '/admin/safety/live',
    summary: 'Every room that has video, private shows included. Reported rooms come first.',
    query: z.object({ page: pageParam }),
    response: z.object({ ...paged, rooms: z.array(liveRoom) }),
  }),
  still: route({
    ...read,
    path: '/admin/safety/live/:username/still',
    summary: "A room's present picture, whoever its audience is.",
    params: usernameParams,
    response: 'image/jpeg',
  }),
  cut: route({
    ...write,
    path: '/admin/safety/live/:username/cut',
    summary: 'Ends a broadcast and its show at once, and opens a case with its last picture.',
    params: usernameParams,
    response: opened,
  }),
  queue: route({
    ...read,
    path: '/admin/safety/cases',
    summary: 'Cases by severity and then by deadline, less any about the caller.',
    query: z.object({
      view: z._default(queueView, 'open'),
      /** Every case about this user, whatever the view. */
      owner: optionalText(100),
      page: pageParam,
    }),
    response: z.object({ ...paged, cases: z.array(caseSummary) }),
  }),
  case: route({
    ...read,
    path: '/admin/safety/cases/:id',
    summary: 'A case with its reports, evidence and history.',
    params: idParams,
    response: z.extend(ok, { case: caseRecord }),
  }),
  act: route({
    ...write,
    path: '/admin/safety/cases/:id',
    summary: 'Takes one action in a case.',
    params: idParams,
    body: caseAction,
    response: ok,
  }),
  evidence: route({
    ...read,
    path: '/admin/safety/cases/:id/evidence/:evidence_id',
    summary: 'A file of evidence. Each look is logged.',
    params: z.extend(idParams, { evidence_id: idParam }),
    response: 'application/octet-stream',
  }),
  month: route({
    ...read,
    path: '/admin/safety/months/:month',
    summary: 'What became of the cases that were opened in a month of UTC.',
    params: monthParams,
    response: z.extend(ok, {
      total: tally,
      reasons: z.array(z.extend(tally, { reason: reportReason })),
    }),
  }),
  monthCsv: route({
    ...read,
    path: '/admin/safety/months/:month/csv',
    summary: "The month's cases and outcomes for the acquirer. It names no reporter.",
    params: monthParams,
    response: 'text/csv',
  }),
  terms: route({
    ...read,
    path: '/admin/safety/terms',
    summary: 'The terms that are refused in names, tags, titles, searches and prompts.',
    response: siteTerms,
  }),
  setTerm: route({
    ...write,
    access: 'admin',
    path: '/admin/safety/terms',
    summary: 'Forbids a term, or allows one.',
    body: z.object({ term: text(60), is_forbidden: z.boolean() }),
    response: siteTerms,
  }),
};

export const staffRoutes = {
  users: route({
    ...read,
    path: '/admin/users',
    summary: 'Finds users by name. Admins also find them by e-mail address.',
    query: z.object({
      q: optionalText(254),
      filter: z._default(userFilter, 'all'),
      page: pageParam,
    }),
    response: z.object({ ...paged, users: z.array(userRecord) }),
  }),
  user: route({
    ...read,
    path: '/admin/users/:username',
    summary: "One user's standing, roles and flags.",
    params: usernameParams,
    response: z.extend(ok, { user: userRecord }),
  }),
  grant: route({
    ...write,
    access: 'admin',
    path: '/admin/users/:username/grants',
    summary: 'Gives or takes one role or flag.',
    params: usernameParams,
    body: z.object({ name: z.union([role, accountFlag]), value: z.boolean() }),
    response: ok,
  }),
  openCase: route({
    ...write,
    path: '/admin/users/:username/cases',
    summary: 'Opens a case about a user and, given a number of days, suspends them at once.',
    params: usernameParams,
    body: z.extend(grounds, {
      suspend_days: z._default(z.int().check(z.gte(0), z.lte(MAX_SUSPENSION_DAYS)), 0),
    }),
    response: opened,
  }),
  liftSuspension: route({
    ...write,
    path: '/admin/users/:username/lift_suspension',
    summary: 'Ends a suspension early. Only an admin can end that of a child-safety case.',
    params: usernameParams,
    body: z.object({ note: text(DETAILS_LENGTH) }),
    response: ok,
  }),
  audit: route({
    ...read,
    access: 'admin',
    path: '/admin/audit',
    summary: 'The audit log, newest first. `user` matches who acted and whom it concerned.',
    query: z.object({ user: optionalText(100), action: optionalText(100), page: pageParam }),
    response: z.object({ ...paged, entries: z.array(auditEntry) }),
  }),
};

import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { applicationStatus, performerDetails, proofSource, purpose } from './application-routes.ts';
import { filled, idParams, pictureKind, tokenParams, upTo } from './fields.ts';

export const REVIEW_PATH = '/admin/identity';
export const RECORDS_PER_PAGE = 25;

const picture = z.object({ id: z.number(), kind: pictureKind });
export type StoredPicture = z.output<typeof picture>;

/** Holds nothing from the ID, so that listing is no access to a record. */
const listed = z.object({
  id: z.number(),
  username: z.string(),
  purpose,
  status: applicationStatus,
  submitted_at: z.nullable(timestamp),
});
export type ListedApplication = z.output<typeof listed>;

const ageReview = z.object({
  id: z.string(),
  username: z.string(),
  created_at: timestamp,
  pictures: z.array(picture),
});
export type AgeReview = z.output<typeof ageReview>;

const record = z.extend(listed, {
  details: performerDetails,
  age_years: z.number(),
  /** What they gave at sign-up. */
  account_birth_date: z.nullable(z.string()),
  liveness_code: z.string(),
  proof: proofSource,
  pictures: z.array(picture),
  signed_at: z.nullable(timestamp),
  reason: z.nullable(z.string()),
  /** Newest first. */
  accesses: z.array(z.object({ username: z.string(), action: z.string(), at: timestamp })),
});
export type PerformerRecord = z.output<typeof record>;

const decision = z.discriminatedUnion('decision', [
  z.object({ decision: z.literal('approve') }),
  z.object({ decision: z.literal('reject'), reason: filled(500) }),
]);
export type Decision = z.output<typeof decision>;

const read = { method: 'GET', access: 'moderator', limit: 'read' } as const;
const decide = { method: 'POST', access: 'moderator', limit: 'write', response: ok } as const;

export const reviewRoutes = {
  queue: route({
    ...read,
    path: '/admin/identity/queue',
    summary: 'The applications and age checks that wait for staff, oldest first.',
    response: z.extend(ok, { applications: z.array(listed), age_checks: z.array(ageReview) }),
  }),
  record: route({
    ...read,
    path: '/admin/identity/applications/:id',
    summary: 'Decrypts one application, and logs that it was read.',
    params: idParams,
    response: z.extend(ok, { record }),
  }),
  picture: route({
    ...read,
    path: '/admin/identity/pictures/:id',
    summary: 'Decrypts one picture, and logs that it was seen.',
    params: idParams,
    response: 'image/jpeg',
  }),
  decideApplication: route({
    ...decide,
    path: '/admin/identity/applications/:id/decision',
    summary:
      'Approves or rejects the application as sent at `submitted_at`, or revokes an approval.',
    params: idParams,
    body: z.object({ submitted_at: upTo(50), verdict: decision }),
  }),
  decideAge: route({
    ...decide,
    path: '/admin/identity/age-checks/:id/decision',
    summary: "Decides a viewer's age check, and erases its pictures.",
    params: tokenParams,
    body: z.object({ verdict: decision }),
  }),
  search: route({
    method: 'POST',
    path: '/admin/identity/records',
    summary: 'Finds records by any name, title or address. A POST, to keep names out of logs.',
    access: 'admin',
    limit: 'read',
    body: z.object({ term: upTo(500), page: z.int().check(z.gte(1), z.lte(100_000)) }),
    response: z.extend(ok, { records: z.array(listed), total: z.number() }),
  }),
  export: route({
    ...read,
    path: '/admin/identity/applications/:id/export',
    summary: "Everything on file for this application's performer, as a ZIP. It is logged.",
    access: 'admin',
    params: idParams,
    response: 'application/zip',
  }),
};

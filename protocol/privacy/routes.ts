import * as z from 'zod/mini';
import { proofOfOwner } from '../account/security-routes.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

/** What must be settled before an account can close. */
export const obstacle = z.enum(['earnings', 'payout', 'debt', 'orders', 'studio', 'staff']);
export type Obstacle = z.output<typeof obstacle>;

/** The kinds of record that outlive an account for a set time. */
export const retainedKind = z.enum(['performer', 'tax', 'consent']);
export type RetainedKind = z.output<typeof retainedKind>;

const standing = z.extend(ok, {
  /** Null unless they have asked. */
  closes_at: z.nullable(timestamp),
  obstacles: z.array(obstacle),
  /** Unspent, and lost when the account closes. */
  tokens: z.number(),
  /** Earned, but less than the smallest payout. */
  unpaid_cents: z.number(),
  grace_days: z.number(),
  retained: z.array(retainedKind),
  retention_years: z.number(),
});
export type DeletionStanding = z.output<typeof standing>;

const deletion = z.object({
  username: z.string(),
  state: z.enum(['waiting', 'settling', 'closed', 'retaining', 'erased']),
  requested_at: timestamp,
  next_step_at: z.nullable(timestamp),
  /** Who they were, while a hold keeps that. */
  former_identity: z.nullable(z.object({ username: z.string(), email: z.string() })),
});
export type Deletion = z.output<typeof deletion>;

export const DELETIONS_PER_PAGE = 50;

/** A suspension takes away none of these rights. */
const own = { method: 'POST', access: 'loggedIn', limit: 'write' } as const;

export const privacyRoutes = {
  standing: route({
    method: 'GET',
    path: '/user/data/deletion',
    summary: 'Whether the account can be deleted, and what would be lost and kept.',
    access: 'loggedIn',
    limit: 'read',
    response: standing,
  }),
  requestDeletion: route({
    ...own,
    path: '/user/data/deletion',
    summary: 'Stops all renewals, and closes the account after the days of grace.',
    body: proofOfOwner,
    response: standing,
  }),
  cancelDeletion: route({
    ...own,
    path: '/user/data/deletion/cancel',
    summary: 'Keeps the account.',
    response: standing,
  }),
  requestExport: route({
    ...own,
    path: '/user/data/export',
    summary: "Gives the address of the caller's data. It works for this login, for ten minutes.",
    body: proofOfOwner,
    response: z.extend(ok, { url: z.string() }),
  }),
  downloadExport: route({
    method: 'GET',
    path: '/user/data/export',
    summary: 'A ZIP archive with one JSON file for each kind of record.',
    access: 'loggedIn',
    limit: 'read',
    query: z.object({ ticket: z.string().check(z.maxLength(1000)) }),
    response: 'application/zip',
  }),
  deletions: route({
    method: 'GET',
    path: '/admin/deletions',
    summary: 'Requests to delete an account, newest first. Seeing a former identity is audited.',
    access: 'admin',
    limit: 'read',
    query: z.object({
      page: z._default(z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(1e6))), 1),
    }),
    response: z.extend(ok, { deletions: z.array(deletion), total: z.number() }),
  }),
};

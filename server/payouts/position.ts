import { dayOf, daysAfter } from '#protocol/ledger/inputs.ts';
import { obstacle, type Obstacle } from '#protocol/payouts/records.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { findUser, hasRole, isSuspended, type User } from '#server/account/index.ts';
import { isAffiliate } from '#server/affiliates/index.ts';
import { MILLIONTHS_PER_CENT, payablesOf } from '#server/ledger/index.ts';
import { HOUR } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { studioOwnedBy } from '#server/studios/index.ts';
import { payoutSettings } from './settings.ts';
import type { Line, Payee, PayoutRow } from './tables.ts';

/** Where a payee stands now. */
export interface Position {
  payee: Payee | undefined;
  /** What a payout would take. A fraction of a cent stays in the earnings. */
  lines: Line[];
  heldCents: number;
  uncollectedCents: number;
  detailsUsableAt: Date;
  obstacles: Obstacle[];
}

export const sumOfCents = (parts: { cents: number }[]): number =>
  parts.reduce((sum, { cents }) => sum + cents, 0);

const wholeCents = (millionths: number): number => Math.floor(millionths / MILLIONTHS_PER_CENT);

const mayBePaid = (user: User, nowMs: number): boolean =>
  user.type === 'model' ? isClearedForCamera(user, nowMs) : !isSuspended(user, nowMs);

export const payeeOf = (db: Reader, userId: number): Promise<Payee | undefined> =>
  db.selectFrom('payees').selectAll().where('user_id', '=', userId).executeTakeFirst();

export const openPayoutOf = (db: Reader, userId: number) =>
  db
    .selectFrom('payouts')
    .selectAll()
    .where('user_id', '=', userId)
    .where('state', 'in', ['requested', 'inRun'])
    .executeTakeFirst();

export async function isPaidByStudio(db: Reader, userId: number): Promise<boolean> {
  const place = await db
    .selectFrom('studio_models')
    .select('studio_pays')
    .where('model_id', '=', userId)
    .executeTakeFirst();
  return place?.studio_pays ?? false;
}

export async function requireEarner(db: Reader, user: User): Promise<void> {
  if (user.type === 'model' || hasRole(user, 'STUDIO_OWNER')) return;
  if (await isAffiliate(db, user.id)) return;
  if (!(await studioOwnedBy(db, user.id))) throw payoutRefusals.earners_only();
}

/** The models whose own earnings go to this studio owner, and who may be paid. */
async function modelsPaidThrough(db: Reader, ownerId: number, nowMs: number): Promise<number[]> {
  const models = await db
    .selectFrom('studio_models')
    .innerJoin('users', 'users.id', 'model_id')
    .selectAll('users')
    .where('owner_id', '=', ownerId)
    .where('studio_pays', '=', true)
    .execute();
  return models.filter((model) => mayBePaid(model, nowMs)).map(({ id }) => id);
}

/** What has happened since the request, if anything, that means it must not be paid. */
export async function whyBarred(
  db: Reader,
  { id, user_id }: PayoutRow,
  nowMs: number,
): Promise<string | undefined> {
  const payee = await findUser(db, user_id);
  if (!payee || !mayBePaid(payee, nowMs)) return phrase`The account is suspended or not approved.`;
  const owners = [user_id, ...(await modelsPaidThrough(db, user_id, nowMs))];
  const lines = await db
    .selectFrom('payout_lines')
    .select('owner_id')
    .where('payout_id', '=', id)
    .execute();
  return lines.every((line) => owners.includes(line.owner_id))
    ? undefined
    : phrase`A model in it can no longer be paid through the studio. Ask again.`;
}

export async function positionOf(platform: Platform, db: Reader, user: User): Promise<Position> {
  const { holdingDays, minimumDollars, newDetailsHours } = platform.settings(payoutSettings);
  const now = platform.clock.now();
  const payee = await payeeOf(db, user.id);
  const owners = [user.id, ...(await modelsPaidThrough(db, user.id, now))];
  const accounts = (await payablesOf(db, owners, daysAfter(dayOf(now), 1 - holdingDays))).filter(
    ({ userId, cutOf }) => userId === user.id || cutOf === null,
  );
  const lines = accounts
    .map(({ userId, cutOf, payable }) => ({
      owner_id: userId,
      cut_of: cutOf,
      cents: wholeCents(payable),
    }))
    .filter((line) => line.cents > 0);
  const total = (part: 'held' | 'uncollected'): number =>
    wholeCents(accounts.reduce((sum, one) => sum + one[part], 0));
  const detailsUsableAt = new Date((payee?.details_at?.getTime() ?? 0) + newDetailsHours * HOUR);

  const stands: Record<Obstacle, boolean> = {
    payee_not_approved: !mayBePaid(user, now),
    paid_by_studio: await isPaidByStudio(db, user.id),
    payout_details_missing: !payee?.details,
    tax_form_missing: !payee?.tax_form || (payee.tax_expires_at?.getTime() ?? Infinity) <= now,
    payout_details_fresh: detailsUsableAt.getTime() > now,
    payout_open: (await openPayoutOf(db, user.id)) !== undefined,
    below_minimum: sumOfCents(lines) < minimumDollars * 100,
  };
  return {
    ...{ payee, lines, detailsUsableAt },
    heldCents: total('held'),
    uncollectedCents: total('uncollected'),
    obstacles: obstacle.options.filter((one) => stands[one]),
  };
}

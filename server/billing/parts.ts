import type { FastifyInstance } from 'fastify';
import type { Access } from '#server/access/index.ts';
import type { Account, User } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Verification } from '#server/verification/index.ts';
import type { Biller } from './biller.ts';
import type { BillingConfig } from './settings.ts';

export interface BillingParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  access: Access;
  ledger: Ledger;
  room: Room;
  notifications: Notifications;
  verification: Verification;
}

export interface Parts extends BillingParts {
  config: BillingConfig;
  /** The ones that are set up, the preferred one first. */
  billers: Biller[];
}

export const billerNamed = ({ billers }: Parts, name: string): Biller | undefined =>
  billers.find((biller) => biller.name === name);

/** Every change to a member's orders, cards, memberships or terms takes this lock first. */
export const lockMember = (tx: Tx, userId: number): Promise<User> =>
  tx
    .selectFrom('users')
    .selectAll()
    .where('id', '=', userId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();

export async function recordConsent(
  { platform }: Parts,
  tx: Tx,
  consent: { userId: number; subject: string; terms: object },
): Promise<void> {
  await tx
    .insertInto('billing_consents')
    .values({
      user_id: consent.userId,
      subject: consent.subject,
      terms: JSON.stringify(consent.terms),
      created_at: platform.clock.date(),
    })
    .execute();
}

/** Runs `work` for each row in a transaction of its own, so that one failure holds up no other. */
export async function forEachMember<Row extends { user_id: number }>(
  { platform: { db, log } }: Parts,
  rows: Row[],
  work: (tx: Tx, row: Row) => Promise<unknown>,
): Promise<void> {
  for (const row of rows) {
    await db
      .transaction(async (tx) => {
        await lockMember(tx, row.user_id);
        await work(tx, row);
      })
      .catch((err: unknown) => log.error({ err, user: row.user_id }, 'a billing job failed'));
  }
}

export const SWEEP_PAGE = 500;

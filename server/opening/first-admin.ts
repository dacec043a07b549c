import { sql } from 'kysely';
import * as z from 'zod/mini';
import type { Role } from '#protocol/account/user.ts';
import { openingRefusals } from '#protocol/opening/refusals.ts';
import { openingRoutes } from '#protocol/opening/routes.ts';
import { OK } from '#protocol/schemas.ts';
import {
  checkEmail,
  checkUsername,
  hashPassword,
  insertUser,
  type NewUser,
} from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { OpeningParts } from './parts.ts';

const PURPOSE = 'first admin';
export const ADMIN_ROLES: Role[] = ['ADMIN', 'SUPER_ADMIN'];

/** Whoever runs the server vouches for an admin's age and address. */
export const adminFields = (names: Pick<NewUser, 'username' | 'email'>, now: Date): NewUser => ({
  ...{ ...names, roles: ADMIN_ROLES },
  ...{ email_confirmed: true, age_verified_at: now, created_at: now },
});

export async function countHolders(db: Reader, roles: Role[]): Promise<number> {
  const { count } = await db
    .selectFrom('users')
    .select(sql<number>`count(*)`.as('count'))
    .where(sql<boolean>`roles && ${roles}::text[]`)
    .executeTakeFirstOrThrow();
  return count;
}

/** The token follows a `#`, which keeps it out of every proxy's log. */
export async function setUpLink({ db, url, signer, clock }: Platform): Promise<string | undefined> {
  if ((await countHolders(db.root, ADMIN_ROLES)) > 0) return undefined;
  return `${url}/setup#${signer.seal(PURPOSE, clock.now() + DAY)}`;
}

/** Being first to find a new site is not enough: it takes the link from the server's output. */
export function serveFirstAdmin({ platform, account }: OpeningParts): void {
  const { db, clock, signer } = platform;

  account.router.handle(openingRoutes.createFirstAdmin, async (call) => {
    const { body, visitor, request, reply } = call;
    if ((signer.open(PURPOSE, body.token, z.number()) ?? 0) <= clock.now())
      throw openingRefusals.setup_link_wrong();
    const [username, email] = [body.username.trim(), body.email.trim()];
    checkUsername(username);
    checkEmail(email);
    const hash = await hashPassword(body.password);

    const member = await db.transaction(async (tx) => {
      await sql`select pg_advisory_xact_lock(hashtextextended(${PURPOSE}, 0))`.execute(tx);
      if ((await countHolders(tx, ADMIN_ROLES)) > 0) throw openingRefusals.admin_exists();
      const user = await insertUser(tx, adminFields({ username, email }, clock.date()), hash);
      await account.audit(tx, { actor: user, action: 'opening.first_admin' });
      return account.logins.start(tx, user, visitor, reply);
    });
    return { ...OK, ...(await account.describe(member, request)) };
  });
}

import { hash, verify } from '@node-rs/argon2';
import { sql, type Insertable, type Updateable } from 'kysely';
import * as z from 'zod/mini';
import type { AccountFlag } from '#protocol/account/flags.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { PASSWORD_LENGTH, usernameFault } from '#protocol/account/rules.ts';
import { DEFAULT_SETTINGS, type SettingName, type Settings } from '#protocol/account/settings.ts';
import type { Role } from '#protocol/account/user.ts';
import { violatedConstraint, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { User } from './tables.ts';

export type NewUser = Omit<Insertable<Tables['users']>, 'display_name'> & { display_name?: string };
export type UserChange = Updateable<Tables['users']>;

export const findUser = (db: Reader, id: number): Promise<User | undefined> =>
  db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();

/** Holds the row until the transaction ends. */
export const lockUser = (tx: Tx, id: number): Promise<User> =>
  tx
    .selectFrom('users')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();

const usersWith = (db: Reader, column: 'username' | 'email', text: string) =>
  db
    .selectFrom('users')
    .selectAll()
    .where(sql`lower(${sql.ref(column)})`, '=', text.trim().toLowerCase());

/** Ignores case. */
export const findUserByName = (db: Reader, name: string): Promise<User | undefined> =>
  usersWith(db, 'username', name).executeTakeFirst();

/** The one account that holds the address. */
export const findUserByEmail = (db: Reader, email: string): Promise<User | undefined> =>
  usersWith(db, 'email', email)
    .where(sql<boolean>`holds_email`)
    .executeTakeFirst();

/**
 * Whom an address can log in: the account that confirmed it, and the newest that has not. So a
 * newcomer's login works alike whether or not the address was free.
 */
export const findUsersByEmail = (db: Reader, email: string): Promise<(User | undefined)[]> =>
  Promise.all([
    findUserByEmail(db, email).then((holder) => (holder?.email_confirmed ? holder : undefined)),
    usersWith(db, 'email', email)
      .where(sql<boolean>`not email_confirmed`)
      .orderBy('id', 'desc')
      .limit(1)
      .executeTakeFirst(),
  ]);

/** Whether no other account holds the address. It then stays so until the transaction ends. */
export async function isEmailFree(tx: Tx, email: string, forUserId?: number): Promise<boolean> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`email:${email.toLowerCase()}`}, 0))`.execute(
    tx,
  );
  const holder = await findUserByEmail(tx, email);
  return !holder || holder.id === forUserId;
}

const NO_TWITTER = { is_enabled: false, is_valid: false, username: '' };

export const settingsOf = (user: User | null): Settings => ({
  ...DEFAULT_SETTINGS,
  twitter: NO_TWITTER,
  ...user?.settings,
});

/** Cheaper than {@link settingsOf}, which copies them all. */
export const settingOf = (user: User | null, name: SettingName): string =>
  user?.settings[name] ?? DEFAULT_SETTINGS[name];

export const hasRole = (user: User | null, ...roles: Role[]): boolean =>
  user?.roles.some((role) => roles.includes(role)) ?? false;
export const hasFlag = (user: User | null, flag: AccountFlag): boolean =>
  user?.flags.includes(flag) ?? false;
export const isAdmin = (user: User | null): boolean => hasRole(user, 'ADMIN', 'SUPER_ADMIN');
export const isSiteModerator = (user: User | null): boolean =>
  isAdmin(user) || hasRole(user, 'SITE_MOD');

export const isSuspended = (user: User | null, nowMs: number): boolean =>
  (user?.suspended_until?.getTime() ?? 0) > nowMs;

export function checkUsername(username: string): void {
  const fault = usernameFault(username);
  if (fault) throw accountRefusals[fault]({ field: 'username' });
}

const emailAddress = z.email().check(z.maxLength(254));

export function checkEmail(email: string): void {
  if (!emailAddress.safeParse(email).success)
    throw accountRefusals.email_invalid({ field: 'email' });
}

/** Slow by design, so it runs before a transaction opens. */
export async function hashPassword(password: string, field = 'password'): Promise<string> {
  if (password.length < PASSWORD_LENGTH.min || password.length > PASSWORD_LENGTH.max) {
    throw accountRefusals.password_length({ field });
  }
  return hash(password.normalize());
}

let decoyHash: Promise<string> | undefined;

/**
 * The stored hash, if the password matches it. Takes as long for an unknown user, so that timing
 * does not tell who has an account.
 */
export async function matchingHash(
  db: Reader,
  user: User | undefined,
  password: string,
): Promise<string | undefined> {
  const stored = await db
    .selectFrom('passwords')
    .select('hash')
    .where('user_id', '=', user?.id ?? 0)
    .executeTakeFirst();
  const matches = await verify(
    stored?.hash ?? (await (decoyHash ??= hash('decoy'))),
    password.normalize(),
  );
  return matches ? stored?.hash : undefined;
}

/** Whether this is still the user's hash. If so, a reset waits for the transaction to end. */
export async function holdPassword(tx: Tx, userId: number, passwordHash: string): Promise<boolean> {
  const held = await tx
    .selectFrom('passwords')
    .select('user_id')
    .where('user_id', '=', userId)
    .where('hash', '=', passwordHash)
    .forShare()
    .executeTakeFirst();
  return held !== undefined;
}

function refuseDuplicate(error: unknown): never {
  const constraint = violatedConstraint(error);
  if (constraint === 'users_username') throw accountRefusals.username_taken({ field: 'username' });
  if (constraint === 'users_email') throw accountRefusals.email_taken({ field: 'email' });
  throw error;
}

export async function insertUser(tx: Tx, fields: NewUser, passwordHash: string): Promise<User> {
  const user = await tx
    .insertInto('users')
    .values({ display_name: fields.username, ...fields })
    .returningAll()
    .executeTakeFirstOrThrow()
    .catch(refuseDuplicate);
  await tx.insertInto('passwords').values({ user_id: user.id, hash: passwordHash }).execute();
  return user;
}

export function writeUser(
  tx: Tx,
  id: number,
  change: UserChange,
  settings: Partial<Settings> = {},
): Promise<User> {
  return tx
    .updateTable('users')
    .set({ settings: sql`settings || ${JSON.stringify(settings)}::jsonb`, ...change })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow()
    .catch(refuseDuplicate);
}

import { sql } from 'kysely';
import { forgetSecondFactor, type User } from '#server/account/index.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { PrivacyParts } from './parts.ts';

/** Every rule that keeps a suspended account out of sight then does the same for a closed one. */
const FOR_EVER = new Date('2999-01-01');

const PUBLISHED = ['inReview', 'approved'] as const;
const UNPUBLISHED = ['receiving', 'processing', 'ready'] as const;

const purposeOf = (userId: number): string => `closed account ${userId}`;

/** The dot keeps it apart from every username and every e-mail address. */
const pseudonymOf = (userId: number): string => `deleted.${userId}`;

type Former = Pick<
  User,
  'username' | 'email' | 'avatar_file' | 'offline_picture_file' | 'offline_video'
>;

export const formerUser = ({ vault }: Platform, userId: number, sealed: string): Former =>
  vault.decrypt<{ user: Former }>(purposeOf(userId), sealed).user;

export const profileFilesOf = (user: Former): string[] =>
  [user.avatar_file, user.offline_picture_file, user.offline_video?.file].flatMap(
    (key) => key ?? [],
  );

/** A published file then waits out its time. Any other is erased at once, even under a hold. */
export async function withdrawUploads(
  { platform, media }: PrivacyParts,
  tx: Tx,
  userId: number,
  which: 'published' | 'all',
): Promise<void> {
  const uploads = await tx
    .selectFrom('uploads')
    .select('id')
    .where('user_id', '=', userId)
    .where('status', 'in', which === 'all' ? [...PUBLISHED, ...UNPUBLISHED] : PUBLISHED)
    .orderBy('id')
    .execute();
  for (const { id } of uploads) await media.uploads.advance(tx, id, { type: 'upload.withdrawn' });
  await tx
    .updateTable('media')
    .set({ is_listed: false, withdrawn_at: platform.clock.date() })
    .where('user_id', '=', userId)
    .where('withdrawn_at', 'is', null)
    .execute();
}

/**
 * Does all of a deletion that can be seen from outside, and destroys no evidence. It gives what it
 * took from the user's row and logins, sealed, in case a hold covers them.
 */
export async function closeAccount(parts: PrivacyParts, tx: Tx, user: User): Promise<string> {
  const { platform, account, ledger, stream } = parts;
  const { id } = user;
  const logins = await tx
    .selectFrom('logins')
    .select(['ip', 'user_agent', 'created_at', 'last_seen_at'])
    .where('user_id', '=', id)
    .execute();

  if (user.type === 'model') await stream.cut(tx, id, 'emergency_stop');
  await account.leave(tx, 'closing', user);
  await withdrawUploads(parts, tx, id, 'published');
  await account.logins.revokeAll(tx, user);
  await tx.deleteFrom('passwords').where('user_id', '=', id).execute();
  await forgetSecondFactor(tx, id);
  // These have no column for the user's id.
  await sql`
    delete from notifications
    where lower(${user.username}) in (split_part(lower(path), '/', 2), substring(lower(path) from '^/inbox/(.*)'))
  `.execute(tx);
  await tx.deleteFrom('room_kings').where('username', '=', user.username).execute();
  await sql`delete from idempotency_keys where id like ${`${id}:%`}`.execute(tx);

  const name = pseudonymOf(id);
  await account.updateUser(tx, id, {
    ...{ username: name, display_name: name, email: name, email_confirmed: false },
    ...{ type: 'member', roles: [], flags: [], membership: null, compliance_status: 'none' },
    ...{ gender: null, birth_date: null, country_code: null, tags: [], bio: '', settings: '{}' },
    ...{ avatar_file: null, offline_picture_file: null, offline_video: 'null' },
    ...{ age_verified_at: null, age_proofs: '{}', card_verified_at: null, two_factor_at: null },
    ...{ blocked_countries: [], blocked_states: [], home_domain: null, suspended_until: FOR_EVER },
  });

  const { tokens } = await ledger.standingOf(tx, id);
  if (tokens > 0) {
    await ledger.mustPost(tx, {
      ...{ kind: 'deduct', type: 'adjustment', userId: id, tokens },
      memo: 'account deleted',
    });
  }
  await account.audit(tx, { actor: null, action: 'account.close', subjectId: id });
  return platform.vault.encrypt(purposeOf(id), { user, logins });
}

export function eraseProfileFiles({ files, log }: Platform, tx: Tx, user: Former): void {
  afterCommit(tx, () => {
    for (const key of profileFilesOf(user))
      files.delete(key).catch((error: unknown) => log.error({ err: error, key }, 'not erased'));
  });
}

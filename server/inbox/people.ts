import { sql, type Expression, type SqlBool } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { Contact, FriendStatus } from '#protocol/inbox/records.ts';
import { inboxRefusals } from '#protocol/inbox/refusals.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { Access } from '#server/access/index.ts';
import {
  fileUrl,
  findUserByName,
  isSuspended,
  settingsOf,
  type Member,
  type User,
} from '#server/account/index.ts';
import { levelOf } from '#server/fanclubs/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { InboxParts } from './parts.ts';

export const CONTACT_COLUMNS = ['username', 'display_name', 'avatar_file', 'type'] as const;

export const contactOf = (user: Pick<User, (typeof CONTACT_COLUMNS)[number]>): Contact => ({
  username: user.username,
  displayName: user.display_name,
  avatarUrl: fileUrl(user.avatar_file),
  isModel: user.type === 'model',
});

/** Those whom a member may know to exist, as a condition on the table `users`. */
export const reachable = (access: Access, member: Member): Expression<SqlBool> =>
  sql`(users.type <> 'model' or ${access.listable(member)})`;

/** A model who blocks the member's place is not found, as everywhere else. */
export async function findOther(
  { access }: InboxParts,
  db: Reader,
  member: Member,
  username: string,
): Promise<User> {
  const other = await findUserByName(db, username);
  if (other?.id === member.user.id) throw inboxRefusals.pm_self();
  const isHidden =
    other?.type === 'model' &&
    (await access.denial(db, member, other, 'page')) === 'room_not_found';
  if (!other || isHidden) throw inboxRefusals.pm_user_not_found();
  return other;
}

/** Whatever changes what two people share takes this first. */
export async function lockPair(tx: Tx, a: number, b: number): Promise<void> {
  const pair = `pair ${Math.min(a, b)} ${Math.max(a, b)}`;
  await sql`select pg_advisory_xact_lock(hashtextextended(${pair}, 0))`.execute(tx);
}

export interface Relation {
  friendStatus: FriendStatus | null;
  blocks: boolean;
  isBlocked: boolean;
  /** Whether the other has written to this user, and not just to many at once. */
  wasWrittenTo: boolean;
  hasWritten: boolean;
}

export const between = (
  a: number | Expression<unknown>,
  b: number | Expression<unknown>,
): Expression<SqlBool> =>
  sql`(least(sender_id, recipient_id) = least(${a}::bigint, ${b}::bigint)
    and greatest(sender_id, recipient_id) = greatest(${a}::bigint, ${b}::bigint))`;

export async function relationOf(db: Reader, userId: number, otherId: number): Promise<Relation> {
  const wrote = (id: number) => sql`exists (
    select from private_messages where ${between(userId, otherId)} and sender_id = ${id} and sent_to is null)`;
  const { rows } = await sql<Relation>`select
    (select status from friendships where user_id = ${userId} and other_id = ${otherId}) as "friendStatus",
    exists (select from user_blocks where user_id = ${userId} and blocked_id = ${otherId}) as blocks,
    exists (select from user_blocks where user_id = ${otherId} and blocked_id = ${userId}) as "isBlocked",
    ${wrote(otherId)} as "wasWrittenTo", ${wrote(userId)} as "hasWritten"`.execute(db);
  return rows[0] as Relation;
}

/** Why a member may not reach another at all, by message or by friend request. */
export async function whyNotReach(
  { platform, access, moderation }: InboxParts,
  db: Reader,
  { member, other, relation }: { member: Member; other: User; relation: Relation },
): Promise<Refusal | undefined> {
  if (access.needsAgeCheck(member)) return accessRefusals.age_verification_required();
  if (relation.blocks) return inboxRefusals.pm_you_blocked();
  const isClosed =
    relation.isBlocked ||
    settingsOf(other).pm_allow === 'none' ||
    other.age_verified_at === null ||
    isSuspended(other, platform.clock.now()) ||
    (await moderation.isBanned(db, other.id, member.user.id));
  return isClosed ? inboxRefusals.pm_closed() : undefined;
}

/** Friends, and anyone who is answering, pass a limit to fans or to models. */
export async function whyNotWrite(
  parts: InboxParts,
  db: Reader,
  pair: { member: Member; other: User; relation: Relation },
): Promise<Refusal | undefined> {
  const { member, other, relation } = pair;
  const refusal = await whyNotReach(parts, db, pair);
  if (refusal || relation.friendStatus === 'CONFIRMED' || relation.wasWrittenTo) return refusal;
  const allowed = settingsOf(other).pm_allow;
  if (allowed === 'models' && member.user.type !== 'model') return inboxRefusals.pm_models_only();
  if (allowed === 'fanclub' && !(await levelOf(db, member.user.id, other.id)))
    return inboxRefusals.pm_fans_only();
  return undefined;
}

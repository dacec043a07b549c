import { sql, type RawBuilder } from 'kysely';
import { moderationEvents } from '#protocol/moderation/events.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { RANK } from '#protocol/moderation/room.ts';
import { EVERYDAY_TERMS, termIn } from '#protocol/moderation/terms.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { User } from '#server/account/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import { channels } from '#server/platform/outbox.ts';
import type { ModerationParts } from '../parts.ts';
import { builtInTermsWith, type TermChange } from '../screening.ts';
import { moderationSettings } from '../settings.ts';
import type { Marks } from './marks.ts';

/** Unlike `in`, this is one statement for any number of ids, and so can be prepared. */
const anyOf = (ids: number[]): RawBuilder<number> => sql`any(${ids}::bigint[])`;

export async function roomTermsOf(db: Reader, modelId: number): Promise<string[]> {
  const row = await db
    .selectFrom('room_terms')
    .select('terms')
    .where('model_id', '=', modelId)
    .executeTakeFirst();
  return row?.terms ?? [];
}

/** Keeps the silenced from writing, and silences those who flood or use a blocked term. */
export function guardChat({ platform, account, room }: ModerationParts, marks: Marks): void {
  const { db, clock, outbox, limiter, jobs } = platform;
  const { autosilenceMinutes, floodRate } = platform.settings(moderationSettings);
  const forMs = autosilenceMinutes * MINUTE;

  const autosilenced = (reader: Reader, userIds: number[]) =>
    reader
      .selectFrom('autosilences')
      .select('user_id')
      .where('user_id', '=', anyOf(userIds))
      .where('until', '>', clock.date());

  const tell = (tx: Tx, userId: number, until: Date | null): void =>
    outbox.publish(tx, channels.user(userId), moderationEvents.autosilenced, {
      until: until?.toISOString() ?? null,
    });

  /** In every room. One that is running is not made longer. */
  function autosilence(user: User, details: Record<string, unknown>): Promise<void> {
    return db.transaction(async (tx) => {
      const until = clock.date(forMs);
      const started = await tx
        .insertInto('autosilences')
        .values({ user_id: user.id, until })
        .onConflict((taken) =>
          taken
            .column('user_id')
            .doUpdateSet({ until })
            .where('autosilences.until', '<=', clock.date()),
        )
        .returning('user_id')
        .executeTakeFirst();
      if (!started) return;
      await account.audit(tx, {
        actor: null,
        action: 'chat.autosilence',
        subjectId: user.id,
        details,
      });
      tell(tx, user.id, until);
    });
  }

  jobs.every(15 * SECOND, 'autosilences', () =>
    db.transaction(async (tx) => {
      const ended = tx.deleteFrom('autosilences').where('until', '<=', clock.date());
      for (const { user_id } of await ended.returning('user_id').execute()) tell(tx, user_id, null);
    }),
  );

  account.extendIdentity(async (reader, { user }) =>
    user ? { isAutosilenced: !!(await autosilenced(reader, [user.id]).executeTakeFirst()) } : {},
  );

  room.addChatFacts((modelId, userIds) => {
    const silenced = marks
      .inForce(db.root, modelId)
      .select('user_id')
      .where('user_id', '=', anyOf(userIds))
      // A line that was on its way when its sender was thrown out is stopped here too.
      .where('state', '<>', 'moderator')
      .unionAll(autosilenced(db.root, userIds));
    return sql`select user_id, true as "isSilenced" from ${silenced} silenced`;
  });

  const termsFor = sharedRead(async (modelId: number) => {
    const { rows } = await sql<{ changes: TermChange[] | null; own: string[] | null }>`
      select (select jsonb_agg(change) from forbidden_terms change) as changes,
        (select to_jsonb(terms) from room_terms where model_id = ${modelId}) as own`.execute(
      db.root,
    );
    const site = builtInTermsWith(rows[0]?.changes ?? []).filter(
      (term) => !EVERYDAY_TERMS.includes(term),
    );
    return { site, own: rows[0]?.own ?? [] };
  });

  room.guardChat({
    heldUsers: () =>
      sql`(select owner_id from cases where owner_id is not null and held_until > ${clock.date()})`,
    async screen(user, model, message) {
      const { site, own } = await termsFor(model.id);
      const term = termIn(message, [...site, ...own]);
      if (term === undefined) return;
      const isForbidden = site.includes(term);
      // Those who keep order are not silenced for it, and may quote the room's own terms.
      if ((await marks.rankIn(db.root, model, user)) >= RANK.moderator) {
        if (isForbidden) throw moderationRefusals.forbidden_term({ term });
        return;
      }
      if (isForbidden) await autosilence(user, { room: model.username, term });
      // A model's own list reaches no further than their room, and shortens no silence.
      else if (!(await marks.statesOf(db.root, model.id, user.id)).includes('silenced')) {
        const marking = { model, user, state: 'silenced', actor: null, forMs } as const;
        await db.transaction((tx) => marks.set(tx, marking));
      }
      throw moderationRefusals.blocked_term();
    },
    onTooFast: (user, model) =>
      limiter.take(`flood:${user.id}`, floodRate).catch((error: unknown) => {
        if (!shellRefusals.too_many_requests.is(error)) throw error;
        return autosilence(user, { room: model.username, flooding: true });
      }),
  });
}

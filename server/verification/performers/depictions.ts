import { sql } from 'kysely';
import { settingsOf, type User } from '#server/account/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import type { Partners } from './partners.ts';

export type RecordDepiction = (
  tx: Tx,
  depiction: { title: string; path: string; performerIds: number[] },
) => Promise<void>;

export const stillPurpose = (depictionId: number): string => `still ${depictionId}`;

/** Notes who is in each live show, with a picture that identifies them, and in each upload. */
export function createDepictions(
  { platform, account, stream, room }: Parts,
  partners: Partners,
): RecordDepiction {
  const { db, clock, vault, jobs } = platform;

  async function noteShow(tx: Tx, model: User, liveSince: Date | null): Promise<void> {
    if (!liveSince) return;
    const isGroup = settingsOf(model).broadcast_category === 'group';
    const others = isGroup ? await partners.partnersOf(tx, model.id) : [];
    await tx
      .insertInto('depictions')
      .values({
        model_id: model.id,
        title: sql`(select ${room.sql.subject} from users where users.id = ${model.id})`,
        path: `/${model.username}`,
        performer_ids: [model.id, ...others.map(({ user }) => user.id)],
        produced_at: liveSince,
      })
      .onConflict((conflict) =>
        conflict.columns(['model_id', 'produced_at']).doUpdateSet({
          performer_ids: sql`array(select distinct unnest(depictions.performer_ids || excluded.performer_ids))`,
        }),
      )
      .execute();
  }

  stream.onStatusChange((tx, model, { status, liveSince }) =>
    status === 'online' ? noteShow(tx, model, liveSince) : undefined,
  );

  account.onSettingsChange(async (tx, model, change) => {
    if (change.broadcast_category !== 'group' && change.streaming_partners_enabled !== '1') return;
    const { status, liveSince } = await stream.statusOf(tx, model.id);
    if (status !== 'offline') await noteShow(tx, model, liveSince);
  });

  // Each process takes the stills of the broadcasts that it holds.
  jobs.every(30 * SECOND, 'show stills', async (stopping) => {
    const shows = await db.root
      .selectFrom('depictions')
      .select(['id', 'model_id', 'produced_at'])
      .where('still', 'is', null)
      .where('model_id', 'is not', null)
      .where('produced_at', '>', clock.date(-10 * MINUTE))
      .$narrowType<{ model_id: number }>()
      .execute();
    for (const { id, model_id, produced_at } of shows) {
      if (stopping.aborted) return;
      const { liveSince } = await stream.statusOf(db.root, model_id);
      const jpeg = liveSince?.getTime() === produced_at.getTime() && (await stream.still(model_id));
      if (!jpeg) continue;
      const still = vault.encryptBytes(stillPurpose(id), jpeg);
      await db.root.updateTable('depictions').set({ still }).where('id', '=', id).execute();
    }
  });

  return async (tx, { title, path, performerIds }) => {
    await tx
      .insertInto('depictions')
      .values({ title, path, performer_ids: performerIds, produced_at: clock.date() })
      .execute();
  };
}

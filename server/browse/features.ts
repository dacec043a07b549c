import type { Tx } from '#server/platform/db/database.ts';
import type { BrowseParts } from './parts.ts';

export interface RoomFeatures {
  /** Tokens a minute for controlling a toy, or null while that is not on offer. */
  control_rate: number | null;
  is_in_versus: boolean;
  /** Such as `kitchen`. Any value makes the room a voyeur cam. */
  voyeur_place: string | null;
}

/** Facts that areas above this one supply, and that lists filter and rank by. */
export interface Features {
  setRoomFeatures: (tx: Tx, modelId: number, change: Partial<RoomFeatures>) => Promise<void>;
  recordVersusWin: (tx: Tx, modelId: number) => Promise<void>;
}

export function createFeatures({ platform: { clock }, shows }: BrowseParts): Features {
  shows.findVoyeursWith(async (db, modelId) => {
    const row = await db
      .selectFrom('room_features')
      .select('voyeur_place')
      .where('model_id', '=', modelId)
      .executeTakeFirst();
    return Boolean(row?.voyeur_place);
  });

  return {
    async setRoomFeatures(tx, model_id, change) {
      const row = { ...change, model_id };
      await tx
        .insertInto('room_features')
        .values(row)
        .onConflict((known) => known.column('model_id').doUpdateSet(row))
        .execute();
    },
    async recordVersusWin(tx, model_id) {
      await tx.insertInto('versus_wins').values({ model_id, won_at: clock.date() }).execute();
    },
  };
}

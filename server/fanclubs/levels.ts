import type { FanLevel } from '#protocol/fanclubs/rules.ts';
import type { Reader } from '#server/platform/db/database.ts';

/** Null for anyone who is not a paid-up fan. */
export async function levelOf(
  db: Reader,
  memberId: number | undefined,
  modelId: number,
): Promise<FanLevel | null> {
  if (memberId === undefined) return null;
  const row = await db
    .selectFrom('fan_memberships')
    .select('level')
    .where('member_id', '=', memberId)
    .where('model_id', '=', modelId)
    .executeTakeFirst();
  return row?.level ?? null;
}

export interface Fandom {
  modelId: number;
  modelUsername: string;
  level: FanLevel;
}

/** Every club that a member belongs to. */
export function levelsOf(db: Reader, memberId: number): Promise<Fandom[]> {
  return db
    .selectFrom('fan_memberships')
    .innerJoin('users', 'users.id', 'model_id')
    .select(['model_id as modelId', 'username as modelUsername', 'level'])
    .where('member_id', '=', memberId)
    .where('level', 'is not', null)
    .$narrowType<{ level: FanLevel }>()
    .execute();
}

export async function fanIdsOf(
  db: Reader,
  modelId: number,
  levels: readonly FanLevel[],
): Promise<number[]> {
  const rows = await db
    .selectFrom('fan_memberships')
    .select('member_id')
    .where('model_id', '=', modelId)
    .where('level', 'in', levels)
    .execute();
  return rows.map(({ member_id }) => member_id);
}

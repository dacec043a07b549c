import type { ReportKind } from '#protocol/moderation/cases.ts';
import type { Reader } from '#server/platform/db/database.ts';

/** One thing, whose owner's hold covers it too, or all that one user has. */
export type Holdable =
  { kind: ReportKind; id: string | number; ownerId?: number } | { ownerId: number };

/** An open case keeps only its target. A legal hold also keeps all that the owner has. */
export async function isHeld(db: Reader, thing: Holdable, now: Date): Promise<boolean> {
  const found = await db
    .selectFrom('cases')
    .select('id')
    .where((row) => {
      const isOnHold = row('held_until', '>', now);
      const byOwner = row('owner_id', '=', thing.ownerId ?? 0).and(isOnHold);
      if (!('kind' in thing)) return byOwner;
      const isTarget = row.and({ kind: thing.kind, target_id: String(thing.id) });
      const isKept = isOnHold.or(row('closed_at', 'is', null));
      return row.or([byOwner, row.and([isTarget, isKept])]);
    })
    .limit(1)
    .executeTakeFirst();
  return found !== undefined;
}

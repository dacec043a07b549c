import { sql } from 'kysely';
import { obstacle, type Obstacle } from '#protocol/privacy/routes.ts';
import { hasRole, type User } from '#server/account/index.ts';
import { MILLIONTHS_PER_CENT } from '#server/ledger/index.ts';
import { payoutSettings } from '#server/payouts/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { PartsBelow } from './parts.ts';

export interface Affairs {
  obstacles: Obstacle[];
  tokens: number;
  unpaidCents: number;
}

/** What is open in a user's name. It never tells of a case or a hold. */
export async function affairsOf(
  { platform, ledger }: PartsBelow,
  db: Reader,
  user: User,
): Promise<Affairs> {
  const { tokens, debt, creditOwed } = await ledger.standingOf(db, user.id);
  const { rows } = await sql<
    Record<'earned' | 'clearing', number> & Record<'payout' | 'orders' | 'studio', boolean>
  >`
    select
      (select coalesce(sum(balance), 0)::bigint from ledger_accounts
        where owner_id = ${user.id} and kind in ('earnings', 'cut')) as earned,
      (select coalesce(sum(cents), 0)::bigint from commissions
        where affiliate_id = ${user.id} and state = 'clearing') as clearing,
      exists (select from payouts
        where user_id = ${user.id} and state in ('requested', 'inRun')) as payout,
      exists (select from ledger_accounts
        where owner_id = ${user.id} and kind = 'hold' and balance > 0)
        or exists (select from held_orders
          where model_id = ${user.id} and status not in ('delivered', 'returned')) as orders,
      exists (select from studio_contracts join studios on studios.id = studio_id
        where ${user.id} in (owner_id, model_id) and (state in ('agreed', 'renegotiating')
          or (state = 'invited' and owner_id = ${user.id}))) as studio`.execute(db);
  const [open] = rows;
  const unpaidCents = Math.floor((open?.earned ?? 0) / MILLIONTHS_PER_CENT) + (open?.clearing ?? 0);
  const stands: Partial<Record<Obstacle, boolean>> = {
    ...open,
    earnings: unpaidCents >= Math.max(1, platform.settings(payoutSettings).minimumDollars * 100),
    debt: debt + creditOwed > 0,
    staff: hasRole(user, 'ADMIN', 'SUPER_ADMIN', 'SITE_MOD', 'FINANCE'),
  };
  return { obstacles: obstacle.options.filter((one) => stands[one]), tokens, unpaidCents };
}

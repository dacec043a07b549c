import { mayBroadcast } from '#server/access/index.ts';
import { findUser, isSuspended } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { readClub } from './clubs.ts';
import { advance, contextOf } from './memberships.ts';
import type { FanclubParts } from './parts.ts';

/** Sends each overdue membership through its chart, one to a transaction. */
export function startRenewals(parts: FanclubParts): void {
  const { platform, ledger, moderation } = parts;
  const { db, jobs, clock } = platform;

  async function renewNext(tx: Tx): Promise<boolean> {
    const now = clock.now();
    const row = await tx
      .selectFrom('fan_memberships')
      .selectAll()
      .where('due_at', '<=', new Date(now))
      .orderBy('due_at')
      .limit(1)
      .forUpdate()
      .skipLocked()
      .executeTakeFirst();
    const model = row && (await findUser(tx, row.model_id));
    const member = row && (await findUser(tx, row.member_id));
    if (!row || !model || !member) return false;

    const { level, price: agreed } = contextOf(row);
    const club = await readClub(tx, model.id);
    const price = club.enabled && mayBroadcast(model, now) ? club.prices[level] : null;
    const tokens = Math.min(agreed, price ?? agreed);
    const canPay =
      !isSuspended(member, now) &&
      !(await moderation.isBanned(tx, model.id, member.id)) &&
      // A renewal never draws on post-pay, as nobody is there to agree to that.
      (await ledger.balanceOf(tx, member.id)).tokens >= tokens &&
      !(await ledger.whyNotSpend(tx, member.id, tokens));
    return (await advance(parts, tx, { row, model }, { type: 'fan.due', now, price, canPay }))
      .isAccepted;
  }

  jobs.every(MINUTE, 'fan club renewals', async (stopping) => {
    while (!stopping.aborted && (await db.transaction(renewNext)));
  });
}

import { spendRefusals } from '#protocol/billing/refusals.ts';
import { isEarner } from '#protocol/billing/rules.ts';
import { promotionRefusals } from '#protocol/promotions/routes.ts';
import type { Account } from '#server/account/index.ts';
import { isExcluded, lockMember, type Billing } from '#server/billing/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

export interface Parts {
  platform: Platform;
  account: Account;
  ledger: Ledger;
  billing: Billing;
}

/** Locks the member, and refuses one who may take no part. */
export async function admit({ platform }: Parts, tx: Tx, userId: number): Promise<void> {
  if (isEarner(await lockMember(tx, userId))) throw promotionRefusals.earners_get_no_gifts();
  if (await isExcluded(tx, userId, platform.clock.now())) throw spendRefusals.self_excluded();
}

export async function mustAfford({ ledger }: Parts, tx: Tx, tokens: number): Promise<void> {
  if (tokens > (await ledger.promotionLeft(tx))) throw promotionRefusals.promotion_over();
}

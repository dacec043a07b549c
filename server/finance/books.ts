import { sql } from 'kysely';
import type { Books, Takings } from '#protocol/finance/records.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { OK } from '#protocol/schemas.ts';
import {
  MILLIONTHS,
  totalsByKind,
  verifyLedger,
  type Funding,
  type Ledger,
  type Verdict,
} from '#server/ledger/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { FinanceParts } from './parts.ts';
import { saleEvents } from './period.ts';

async function booksOf(db: Reader, ledger: Ledger): Promise<Books> {
  const totals = await totalsByKind(db);
  const tokensIn = (kinds: string[], part: Funding | 'balance' = 'balance'): number =>
    Math.abs(totals.reduce((sum, one) => sum + (kinds.includes(one.kind) ? one[part] : 0), 0)) /
    MILLIONTHS;
  return {
    // Collected credit is issued twice, as credit and as paid. `settled` has one of the two.
    issued: tokensIn(['issuer', 'credit', 'settled']),
    owed_to_members: tokensIn(['wallet', 'hold']),
    owed_to_earners: tokensIn(['earnings', 'cut']),
    paid_out: tokensIn(['paid_out']),
    site_share: tokensIn(['site']),
    debts: tokensIn(['debt']),
    expenses: tokensIn(['expense']),
    owed_bought: tokensIn(['wallet', 'hold'], 'paid'),
    credit_uncollected: tokensIn(['credit']),
    promotion_used: tokensIn(['issuer'], 'promotion'),
    promotion_left: await ledger.promotionLeft(db),
  };
}

export function serveBooks({ platform: { db }, account: { router }, ledger }: FinanceParts): void {
  router.handle(financeRoutes.books, async ({ query }) => {
    const { rows: takings } = await sql<Takings>`
      select biller,
        count(*) filter (where event = 'sale') as sales,
        coalesce(sum(price_cents) filter (where event = 'sale'), 0) as gross,
        coalesce(sum(price_cents) filter (where event = 'refund'), 0) as refunded,
        count(*) filter (where event = 'chargeback') as chargebacks,
        coalesce(sum(price_cents) filter (where event = 'chargeback'), 0) as charged_back
      from ${saleEvents(query)} events group by biller order by biller`.execute(db.root);
    return { ...OK, books: await booksOf(db.root, ledger), takings };
  });

  // It reads every entry, so those who ask while it runs share its answer.
  let running: Promise<Verdict> | undefined;
  router.handle(financeRoutes.verify, async () => ({
    ...OK,
    ...(await (running ??= verifyLedger(db).finally(() => (running = undefined)))),
  }));
}

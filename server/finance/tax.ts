import { sql } from 'kysely';
import type { TaxDue } from '#protocol/finance/records.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import type { Period } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { FinanceParts } from './parts.ts';
import { saleEvents } from './period.ts';

const MILLION = 1_000_000;
const PER_PERCENT = MILLION / 100;

export async function taxDueIn(db: Reader, period: Period): Promise<TaxDue[]> {
  const { rows } = await sql<TaxDue>`
    select coalesce(tax.country, '') as country, coalesce(tax.state, '') as state,
      sum(sign * price_cents) as gross, coalesce(sum(sign * tax.cents), 0) as tax
    from ${saleEvents(period)} events left join sale_taxes tax on order_id = events.id
    group by 1, 2 order by 1, 2`.execute(db);
  return rows;
}

/** Prices include tax, so a rate changes what the site owes and never what a member pays. */
export function serveTax({ platform: { db }, account, billing }: FinanceParts): void {
  billing.onPaid(async (tx, order) => {
    const place = { country: order.country ?? '', state: order.state ?? '' };
    const rate = await tx
      .selectFrom('tax_rates')
      .select('per_million')
      .where('country', '=', place.country)
      .where('state', 'in', [place.state, ''])
      .orderBy('state', 'desc')
      .executeTakeFirst();
    const perMillion = rate?.per_million ?? 0;
    const cents = Math.round((order.price_cents * perMillion) / (MILLION + perMillion));
    await tx
      .insertInto('sale_taxes')
      .values({ order_id: order.id, ...place, cents })
      .execute();
  });

  account.router.handle(financeRoutes.tax, async ({ query }) => {
    const rates = await db.root
      .selectFrom('tax_rates')
      .selectAll()
      .orderBy('country')
      .orderBy('state')
      .execute();
    return {
      ...OK,
      rates: rates.map((rate) => ({ ...rate, percent: rate.per_million / PER_PERCENT })),
      due: await taxDueIn(db.root, query),
    };
  });

  account.router.handle(financeRoutes.setTaxRate, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      const { country, state, percent } = body;
      if (percent === null) {
        await tx
          .deleteFrom('tax_rates')
          .where('country', '=', country)
          .where('state', '=', state)
          .execute();
      } else {
        const per_million = Math.round(percent * PER_PERCENT);
        await tx
          .insertInto('tax_rates')
          .values({ country, state, per_million })
          .onConflict((conflict) =>
            conflict.columns(['country', 'state']).doUpdateSet({ per_million }),
          )
          .execute();
      }
      await account.audit(tx, { actor: user, action: 'tax.rate', details: body });
      return OK;
    }),
  );
}

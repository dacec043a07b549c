import { sql, type RawBuilder } from 'kysely';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { countDays, daysAfter, type Period } from '#protocol/ledger/inputs.ts';
import { balancesAfter, journalOf, MILLIONTHS } from '#server/ledger/index.ts';
import { saveAs, streamCsv, type Cell } from '#server/platform/csv/write.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { FinanceParts } from './parts.ts';
import { endOf, saleEvents, startOf, within } from './period.ts';
import { taxDueIn } from './tax.ts';

interface Export {
  header: string[];
  pages: (db: Reader, period: Period) => AsyncGenerator<Cell[][]>;
}

const USERS_PER_PAGE = 1000;

const dollars = (cents: RawBuilder<unknown>): RawBuilder<string> =>
  sql`(${cents} / 100.0)::numeric(14, 2)::text`;
const tokens = (millionths: number): string => (millionths / MILLIONTHS).toFixed(6);

/** A page for each day. The query's columns are the file's, in order. */
const daily = (query: (day: Period) => RawBuilder<Record<string, Cell>>): Export['pages'] =>
  async function* (db, period) {
    for (let count = 0; count < countDays(period); count++) {
      const day = daysAfter(period.from, count);
      yield (await query({ from: day, to: day }).execute(db)).rows.map((row) => Object.values(row));
    }
  };

const EXPORTS = {
  ledger: {
    header: ['transfer', 'time', 'type', 'account', 'owner', 'funding', 'tokens', 'memo', 'staff'],
    async *pages(db, period) {
      for await (const lines of journalOf(db, startOf(period), endOf(period))) {
        yield lines.map((one) => [
          one.transfer_id,
          one.created_at,
          one.type,
          one.account_id,
          one.owner,
          one.funding,
          tokens(one.amount),
          one.memo,
          one.actor,
        ]);
      }
    },
  },
  sales: {
    header: [
      'transaction_id',
      'date',
      'type',
      'amount',
      'currency',
      'order_id',
      'biller',
      'username',
      'tokens',
      'country',
      'state',
      'tax',
    ],
    pages: daily(
      (day) => sql`
        select sale_id, at, event, ${dollars(sql`sign * price_cents`)} as amount, 'USD' as currency, events.id, biller,
          username, sign * tokens as tokens, tax.country, tax.state, ${dollars(sql`sign * tax.cents`)} as tax
        from ${saleEvents(day)} events join users on users.id = user_id
        left join sale_taxes tax on order_id = events.id order by at, events.id`,
    ),
  },
  payouts: {
    header: ['reference', 'requested', 'username', 'amount', 'state', 'run', 'paid', 'reason'],
    pages: daily(
      (day) => sql`
        select 'P' || payouts.id as reference, payouts.created_at, username, ${dollars(sql`cents`)} as amount,
          state, run_id, paid_at, reason
        from payouts join users on users.id = user_id
        where ${within('payouts.created_at', day)} order by payouts.id`,
    ),
  },
  tax: {
    header: ['country', 'state', 'gross', 'tax'],
    async *pages(db, period) {
      yield (await taxDueIn(db, period)).map(({ country, state, gross, tax }) => [
        country,
        state,
        (gross / 100).toFixed(2),
        (tax / 100).toFixed(2),
      ]);
    },
  },
  owed: {
    header: [
      'username',
      'unspent_tokens',
      'of_which_bought',
      'unpaid_earnings',
      'debt',
      'credit_owed',
    ],
    async *pages(db) {
      for (let after: number | undefined = 0; after !== undefined;) {
        const page = await balancesAfter(db, after, USERS_PER_PAGE);
        yield page.map((one) => [
          one.username,
          ...[one.unspent, one.bought, one.earnings, one.debt, one.credit].map(tokens),
        ]);
        after = page.at(-1)?.id;
      }
    },
  },
} satisfies Record<string, Export>;

export function serveExports({ platform: { db }, account }: FinanceParts): void {
  account.router.handle(
    financeRoutes.exportFile,
    async ({ visitor: { user }, params: { name }, query, reply }) => {
      await db.transaction((tx) =>
        account.audit(tx, { actor: user, action: 'finance.export', details: { name, ...query } }),
      );
      const { header, pages }: Export = EXPORTS[name];
      saveAs(reply, `${name}-${query.from}-${query.to}.csv`);
      return streamCsv(header, pages(db.root, query));
    },
  );
}

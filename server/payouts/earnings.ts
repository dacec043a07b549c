import { TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import { dayOf, periodEnding } from '#protocol/ledger/inputs.ts';
import { PAYOUT_TYPES } from '#protocol/ledger/sources.ts';
import type { Statement } from '#protocol/payouts/records.ts';
import { payoutRoutes } from '#protocol/payouts/routes.ts';
import { OK } from '#protocol/schemas.ts';
import {
  cutsTakenFrom,
  earningDaysOf,
  earningMonthsOf,
  MILLIONTHS,
  type EarningDay,
} from '#server/ledger/index.ts';
import { saveAs, writeCsv, type Cell } from '#server/platform/csv/write.ts';
import type { PayoutParts } from './payouts.ts';
import { requireEarner } from './position.ts';

const isPayout = ({ type }: EarningDay): boolean => PAYOUT_TYPES.some((one) => one === type);
const sumOf = (rows: EarningDay[]): number => rows.reduce((sum, row) => sum + row.amount, 0);

function statementsOf(months: EarningDay[]): Statement[] {
  return [...new Set(months.map((row) => row.day))].reverse().map((month) => {
    const rows = months.filter((row) => row.day === month);
    const opening = sumOf(months.filter((row) => row.day < month));
    return {
      month,
      opening: opening / MILLIONTHS,
      earned: sumOf(rows.filter((row) => !isPayout(row))) / MILLIONTHS,
      paid_out: -sumOf(rows.filter(isPayout)) / MILLIONTHS,
      closing: (opening + sumOf(rows)) / MILLIONTHS,
    };
  });
}

const lineOf = ({ day, type, amount }: EarningDay): Cell[] => [
  day,
  type,
  (amount / MILLIONTHS).toFixed(6),
  (amount / MILLIONTHS / TOKENS_PER_DOLLAR).toFixed(2),
];

export function serveEarnings({ platform: { db, clock }, account: { router } }: PayoutParts): void {
  router.handle(payoutRoutes.earnings, async ({ visitor: { user }, query }) => {
    await requireEarner(db.root, user);
    const period = periodEnding(clock.now(), query.days);
    const rows = await earningDaysOf(db.root, user.id, period);
    return {
      ...OK,
      ...period,
      days: rows
        .filter((row) => !isPayout(row))
        .map((row) => ({ ...row, tokens: row.amount / MILLIONTHS })),
      studio_cut: (await cutsTakenFrom(db.root, user.id, period)) / MILLIONTHS,
    };
  });

  router.handle(payoutRoutes.statements, async ({ visitor: { user } }) => {
    await requireEarner(db.root, user);
    return { ...OK, statements: statementsOf(await earningMonthsOf(db.root, user.id)) };
  });

  router.handle(
    payoutRoutes.statementFile,
    async ({ visitor: { user }, params: { month }, reply }) => {
      await requireEarner(db.root, user);
      const from = `${month}-01`;
      const first = new Date(from);
      const to = dayOf(Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1, 0));
      const opening = sumOf(
        (await earningMonthsOf(db.root, user.id)).filter((row) => row.day < month),
      );
      const rows = await earningDaysOf(db.root, user.id, { from, to });
      const lines = [
        { day: from, type: 'opening_balance', amount: opening },
        ...rows,
        { day: to, type: 'closing_balance', amount: opening + sumOf(rows) },
      ];
      saveAs(reply, `statement-${month}.csv`);
      return writeCsv([['day', 'item', 'tokens', 'usd'], ...lines.map(lineOf)]);
    },
  );
}

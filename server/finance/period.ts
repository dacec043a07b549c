import { sql, type RawBuilder } from 'kysely';
import { daysAfter, type Period } from '#protocol/ledger/inputs.ts';

export const startOf = ({ from }: Period): Date => new Date(from);
/** The first moment after it. */
export const endOf = ({ to }: Period): Date => new Date(daysAfter(to, 1));

export const within = (column: string, period: Period): RawBuilder<boolean> =>
  sql`(${sql.ref(column)} >= ${startOf(period)} and ${sql.ref(column)} < ${endOf(period)})`;

/** Each sale and each reversal in the period: the order, with `event`, `at` and a `sign` of 1 or -1. */
export const saleEvents = (period: Period): RawBuilder<unknown> => sql`(
  select orders.*, 'sale' as event, paid_at as at, 1 as sign from orders where ${within('paid_at', period)}
  union all
  select orders.*, case status when 'refunded' then 'refund' else 'chargeback' end, reversed_at, -1
  from orders where ${within('reversed_at', period)}
)`;

import { sql } from 'kysely';
import type { BillerReport, Finding } from '#protocol/finance/records.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { within } from './period.ts';

/**
 * Where a report and the orders differ. It is worked out afresh each time, so what has been mended
 * drops out. Ids are compared without leading zeros, which spreadsheets remove.
 */
export async function findingsOf(db: Reader, report: BillerReport): Promise<Finding[]> {
  const { id, biller, first_day: from, last_day: to } = report;
  const { rows } = await sql<Finding>`
    select * from (
      select line, line.kind, reference, coalesce(ours.id, order_id) as order_id,
        cents as their_cents, ours.price_cents as our_cents,
        case
          when row_number() over (partition by ltrim(reference, '0'), line.kind order by line) > 1 then 'repeated'
          when ours.id is null then case line.kind when 'sale' then 'sale_missed' else 'reversal_unknown' end
          when ours.price_cents <> cents then 'amount_differs'
          when line.kind <> 'sale' and ours.status = 'paid' then 'reversal_missed'
        end as problem
      from biller_report_lines line left join lateral (
        select id, price_cents, status from orders
        where biller = ${biller} and paid_at is not null
          and (ltrim(sale_id, '0') = ltrim(reference, '0') or (line.kind <> 'sale' and id = order_id))
        order by sale_id = reference desc, ltrim(sale_id, '0') = ltrim(reference, '0') desc limit 1
      ) ours on true
      where report_id = ${id}
      union all
      select null, 'sale', sale_id, id, null, price_cents, 'not_in_report' from orders
      where biller = ${biller} and ${within('paid_at', { from, to })} and not exists (
        select from biller_report_lines line join biller_reports report on report.id = report_id
        where report.biller = ${biller} and line.kind = 'sale' and ltrim(reference, '0') = ltrim(sale_id, '0'))
    ) compared
    where problem is not null order by line, reference`.execute(db);
  return rows;
}

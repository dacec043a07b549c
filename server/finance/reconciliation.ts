import { sql } from 'kysely';
import type { BillerReport } from '#protocol/finance/records.ts';
import { financeRefusals } from '#protocol/finance/refusals.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { findingsOf } from './findings.ts';
import type { FinanceParts } from './parts.ts';
import { findOrder, refuseOwn, replaySale } from './payments.ts';
import { readReport } from './report-file.ts';

const LATEST_REPORTS = 50;

async function findReport(db: Reader, id: number): Promise<BillerReport> {
  const report = await db
    .selectFrom('biller_reports')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!report) throw financeRefusals.biller_report_not_found();
  return report;
}

export function serveReconciliation({ platform: { db }, account, billing }: FinanceParts): void {
  const { router } = account;

  router.handle(financeRoutes.reports, async () => {
    const billers = await db.root
      .selectFrom('orders')
      .select('biller')
      .distinct()
      .orderBy('biller')
      .execute();
    return {
      ...OK,
      billers: billers.map(({ biller }) => biller),
      reports: await db.root
        .selectFrom('biller_reports')
        .selectAll()
        .orderBy('id', 'desc')
        .limit(LATEST_REPORTS)
        .execute(),
    };
  });

  router.handle(financeRoutes.upload, ({ visitor: { user }, body: { biller, name, ...file } }) => {
    const { lines, skipped } = readReport(Buffer.from(file.content, 'base64'), file.date_order);
    const days = lines.map(({ day }) => day).sort();
    const range = { first_day: days[0] ?? '', last_day: days.at(-1) ?? '' };
    return db.transaction(async (tx) => {
      const { id } = await tx
        .insertInto('biller_reports')
        .values({ biller, name, ...range, lines: lines.length, skipped: JSON.stringify(skipped) })
        .returning('id')
        .executeTakeFirstOrThrow();
      const rows = JSON.stringify(lines.map((line) => ({ ...line, report_id: id })));
      await sql`
        insert into biller_report_lines
        select * from jsonb_populate_recordset(null::biller_report_lines, ${rows}::jsonb)`.execute(
        tx,
      );
      await account.audit(tx, {
        actor: user,
        action: 'reconciliation.upload',
        details: { report: id, biller, name },
      });
      return { ...OK, id };
    });
  });

  router.handle(financeRoutes.findings, async ({ params, query: { page } }) => {
    const report = await findReport(db.root, params.id);
    const findings = await findingsOf(db.root, report);
    return {
      ...OK,
      report,
      total: findings.length,
      findings: findings.slice((page - 1) * PER_PAGE, page * PER_PAGE),
    };
  });

  router.handle(financeRoutes.removeReport, ({ visitor: { user }, params }) =>
    db.transaction(async (tx) => {
      const { id, name } = await findReport(tx, params.id);
      await tx.deleteFrom('biller_reports').where('id', '=', id).execute();
      await account.audit(tx, {
        actor: user,
        action: 'reconciliation.remove',
        details: { report: id, name },
      });
      return OK;
    }),
  );

  router.handle(financeRoutes.replay, async ({ visitor: { user }, params, body }) => {
    const report = await findReport(db.root, params.id);
    const finding = (await findingsOf(db.root, report)).find(({ line }) => line === body.line);
    if (finding?.problem !== 'sale_missed' && finding?.problem !== 'reversal_missed')
      throw financeRefusals.finding_gone();
    const { kind, reference, their_cents } = finding;
    const order = await findOrder(
      db.root,
      kind === 'sale' ? (body.order_id ?? finding.order_id) : finding.order_id,
    );
    refuseOwn(user, order.user_id);

    return db.transaction(async (tx) => {
      if (kind === 'sale') {
        await replaySale(billing, tx, {
          biller: report.biller,
          reference,
          orderId: order.id,
          cents: their_cents ?? 0,
        });
      } else {
        await billing.reverse(tx, order.id, kind === 'refund' ? 'refunded' : 'charged_back', {
          actorId: user.id,
        });
      }
      const details = { report: report.id, order: order.id, reference, kind };
      await account.audit(tx, {
        actor: user,
        action: 'reconciliation.replay',
        subjectId: order.user_id,
        details,
      });
      return OK;
    });
  });
}

import * as z from 'zod/mini';
import { idParams, pageNumber, period, reason } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import {
  adjustment,
  adjustmentKind,
  billerReport,
  books,
  finding,
  notice,
  payment,
  paymentFilter,
  standing,
  takings,
  taxDue,
  taxRate,
} from './records.ts';

export const MAX_REPORT_BYTES = 3_000_000;

const read = { method: 'GET', access: 'finance', limit: 'read' } as const;
const write = { method: 'POST', access: 'finance', limit: 'write', response: ok } as const;
const text = z.string().check(z.trim(), z.minLength(1), z.maxLength(200));
const orderParams = z.object({ id: text });

export const financeRoutes = {
  books: route({
    ...read,
    path: '/finance/books',
    summary: "Where every token is now, and each biller's takings in a period.",
    query: period,
    response: z.extend(ok, { books, takings: z.array(takings) }),
  }),
  verify: route({
    ...write,
    path: '/finance/verify',
    summary: 'Recompute the ledger from its entries.',
    response: z.extend(ok, { ok: z.boolean(), summary: z.string(), problems: z.array(z.string()) }),
  }),
  exportFile: route({
    ...read,
    path: '/finance/exports/:name',
    summary: 'A CSV file for the accountant. `owed` is as of now, whatever the period.',
    params: z.object({ name: z.enum(['ledger', 'sales', 'payouts', 'tax', 'owed']) }),
    query: period,
    response: 'text/csv',
  }),

  payments: route({
    ...read,
    path: '/finance/payments',
    summary: 'Orders, newest first. `search` is a username, an order id or a transaction id.',
    query: z.object({
      filter: z._default(paymentFilter, 'all'),
      search: z.optional(text),
      page: pageNumber,
    }),
    response: z.extend(ok, {
      payments: z.array(payment),
      total: z.number(),
      unmatched: z.array(notice),
    }),
  }),
  payment: route({
    ...read,
    path: '/finance/payments/:id',
    summary: "One order, its notices, its buyer's standing, and who has earned from them since.",
    params: orderParams,
    response: z.extend(ok, {
      payment,
      standing,
      notices: z.array(notice),
      recipients: z.array(z.object({ username: z.string(), tokens: z.number() })),
    }),
  }),
  decide: route({
    ...write,
    path: '/finance/payments/:id',
    summary: 'Refund an order, record what the biller did, or settle one that is in doubt.',
    params: orderParams,
    body: z.discriminatedUnion('action', [
      z.object({
        action: z.enum(['refund', 'record_refund', 'record_chargeback', 'dismiss']),
        reason,
      }),
      z.object({ action: z.literal('credit'), reason, reference: text }),
    ]),
  }),

  adjustments: route({
    ...read,
    path: '/finance/adjustments',
    summary: 'Adjustments, newest first.',
    query: z.object({ page: pageNumber }),
    response: z.extend(ok, { adjustments: z.array(adjustment), total: z.number() }),
  }),
  adjust: route({
    ...write,
    path: '/finance/adjustments',
    summary: "Change a wallet or earnings by hand, or write off a member's whole debt.",
    idempotent: true,
    body: z.object({
      username: text,
      kind: adjustmentKind,
      tokens: z.optional(z.number().check(z.gte(0.01), z.lte(1_000_000))),
      reason,
    }),
  }),

  reports: route({
    ...read,
    path: '/finance/reports',
    summary: "The latest billers' reports, and the billers that have orders.",
    response: z.extend(ok, { reports: z.array(billerReport), billers: z.array(z.string()) }),
  }),
  upload: route({
    ...write,
    path: '/finance/reports',
    summary: "Read a biller's report. It changes no order.",
    bodyLimitKb: 4096,
    body: z.object({
      biller: text,
      name: text,
      content: z.base64(),
      date_order: z.optional(z.enum(['day_first', 'month_first'])),
    }),
    response: z.extend(ok, { id: z.number() }),
  }),
  findings: route({
    ...read,
    path: '/finance/reports/:id',
    summary: 'Where a report and the orders differ now.',
    params: idParams,
    query: z.object({ page: pageNumber }),
    response: z.extend(ok, { report: billerReport, findings: z.array(finding), total: z.number() }),
  }),
  removeReport: route({
    ...write,
    method: 'DELETE',
    path: '/finance/reports/:id',
    summary: 'Remove a report. What was replayed from it stays.',
    params: idParams,
  }),
  replay: route({
    ...write,
    path: '/finance/reports/:id/replay',
    summary: 'Act on one line as if its callback had come.',
    params: idParams,
    body: z.object({ line: z.int(), order_id: z.optional(text) }),
  }),

  tax: route({
    ...read,
    path: '/finance/tax',
    summary: 'The rates of sales tax, and what is due by place.',
    query: period,
    response: z.extend(ok, { rates: z.array(taxRate), due: z.array(taxDue) }),
  }),
  setTaxRate: route({
    ...write,
    path: '/finance/tax',
    summary: 'Set the rate for later sales in one place, or remove it with null.',
    body: z.extend(taxRate, { percent: z.nullable(taxRate.shape.percent) }),
  }),
};

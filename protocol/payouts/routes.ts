import * as z from 'zod/mini';
import { idParams, lastDays, pageNumber, reason } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import {
  bankDetails,
  earningDay,
  payout,
  payoutOverview,
  payoutRun,
  statement,
  taxForm,
} from './records.ts';

const read = { method: 'GET', access: 'member', limit: 'read' } as const;
const write = { method: 'POST', access: 'member', limit: 'write', response: ok } as const;

/** For models, studio owners and affiliates. */
export const payoutRoutes = {
  earnings: route({
    ...read,
    path: '/earnings/days',
    summary: "The caller's earnings by day and source, and what a studio took.",
    query: lastDays,
    response: z.extend(ok, {
      from: z.string(),
      to: z.string(),
      days: z.array(earningDay),
      studio_cut: z.number(),
    }),
  }),
  statements: route({
    ...read,
    path: '/earnings/statements',
    summary: 'One statement for each month in which anything changed, newest first.',
    response: z.extend(ok, { statements: z.array(statement) }),
  }),
  statementFile: route({
    ...read,
    path: '/earnings/statements/:month',
    summary: "A month's statement by day and source, as CSV.",
    params: z.object({ month: z.string().check(z.regex(/^2\d{3}-(0[1-9]|1[0-2])$/)) }),
    response: 'text/csv',
  }),
  overview: route({
    ...read,
    path: '/payouts',
    summary: 'What can be paid, what stands in the way, and the latest payouts.',
    response: z.extend(ok, payoutOverview.shape),
  }),
  saveDetails: route({
    ...write,
    path: '/payouts/details',
    summary: 'Replace the bank account. Outside the demo it needs two-factor login.',
    body: bankDetails,
  }),
  saveTaxForm: route({
    ...write,
    path: '/payouts/tax-form',
    summary: 'Sign a tax form.',
    body: taxForm,
  }),
  setAutomatic: route({
    ...write,
    path: '/payouts/automatic',
    summary: 'Choose to be paid in every run without asking.',
    body: z.object({ is_automatic: z.boolean() }),
  }),
  request: route({
    ...write,
    path: '/payouts',
    summary: 'Ask for everything that is payable.',
    idempotent: true,
    response: z.extend(ok, { id: z.number(), cents: z.number() }),
  }),
  cancel: route({
    ...write,
    method: 'DELETE',
    path: '/payouts/:id',
    summary: 'Cancel a payout that is not approved yet.',
    params: idParams,
  }),
};

const staffRead = { ...read, access: 'finance' } as const;
const staffWrite = { ...write, access: 'finance' } as const;

export const runRoutes = {
  list: route({
    ...staffRead,
    path: '/finance/payouts',
    summary: 'The requests that wait, and the runs, newest first.',
    query: z.object({ page: pageNumber }),
    response: z.extend(ok, {
      waiting: z.array(payout),
      runs: z.array(payoutRun),
      total: z.number(),
      per_page: z.number(),
    }),
  }),
  prepare: route({
    ...staffWrite,
    path: '/finance/runs',
    summary: 'Gather the waiting requests, and everyone who is paid automatically, into a run.',
    response: z.extend(ok, { id: z.number() }),
  }),
  approve: route({
    ...staffWrite,
    path: '/finance/runs/:id/approve',
    summary: 'Approve a run, as its second person, for the total that was shown.',
    params: idParams,
    body: z.object({ expected_cents: z.int() }),
  }),
  discard: route({
    ...staffWrite,
    method: 'DELETE',
    path: '/finance/runs/:id',
    summary: 'Discard a run that is not approved. Its requests wait for the next.',
    params: idParams,
  }),
  bankFile: route({
    ...staffRead,
    path: '/finance/runs/:id/bank.csv',
    summary: "An approved run's unsettled payouts, for the bank. Each download is audited.",
    params: idParams,
    response: 'text/csv',
  }),
  settle: route({
    ...staffWrite,
    path: '/finance/runs/:id/paid',
    summary: 'Record that the bank has made every payout of the run that has not failed.',
    params: idParams,
  }),
  stop: route({
    ...staffWrite,
    path: '/finance/payouts/:id/stop',
    summary: 'Reject a payout before approval, or record that it failed. The earnings go back.',
    params: idParams,
    body: z.object({ outcome: z.enum(['rejected', 'failed']), reason }),
  }),
  taxReport: route({
    ...staffRead,
    path: '/finance/payees/:year',
    summary: 'What each payee was paid in a year, with their tax form, as CSV. It is audited.',
    params: z.object({ year: z.pipe(z.coerce.number(), z.int().check(z.gte(2000), z.lte(2999))) }),
    response: 'text/csv',
  }),
};

import * as z from 'zod/mini';
import { idParams, lastDays } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { contract, reportRow, studioDesk, terms } from './records.ts';

const named = z.object({ name: z.string().check(z.trim(), z.minLength(2), z.maxLength(60)) });
const username = z.string().check(z.trim(), z.minLength(1), z.maxLength(100));
const substudioId = z.nullable(z.int());
const read = { method: 'GET', access: 'member', limit: 'read' } as const;
const write = { method: 'POST', access: 'member', limit: 'write', response: ok } as const;

/** For a studio's owner and managers. Outside the demo, each needs two-factor login. */
export const studioRoutes = {
  desk: route({
    ...read,
    path: '/studio',
    summary: "The caller's studio, with the models whom they may see. Null before it is opened.",
    response: z.extend(ok, { studio: z.nullable(studioDesk) }),
  }),
  open: route({
    ...write,
    path: '/studio',
    summary: 'Open a studio. It needs the role STUDIO_OWNER.',
    body: named,
  }),
  addSubstudio: route({
    ...write,
    path: '/studio/substudios',
    summary: 'Add a sub-studio.',
    body: named,
  }),
  closeSubstudio: route({
    ...write,
    method: 'DELETE',
    path: '/studio/substudios/:id',
    summary: 'Close a sub-studio. Its models stay in the studio.',
    params: idParams,
  }),
  setManager: route({
    ...write,
    path: '/studio/substudios/:id/managers',
    summary: "Appoint or dismiss a sub-studio's manager. Managers may dismiss themselves.",
    params: idParams,
    body: z.object({ username, is_manager: z.boolean() }),
  }),
  invite: route({
    ...write,
    path: '/studio/contracts',
    summary: 'Invite a model. Nothing changes for them unless they accept.',
    body: z.object({ username, terms, substudio_id: substudioId }),
  }),
  offer: route({
    ...write,
    path: '/studio/contracts/:id/terms',
    summary: "Offer new terms. Only a lower cut takes effect without the model's consent.",
    params: idParams,
    body: terms,
  }),
  move: route({
    ...write,
    path: '/studio/contracts/:id/substudio',
    summary: 'Move a model to a sub-studio, or out of one.',
    params: idParams,
    body: z.object({ substudio_id: substudioId }),
  }),
  release: route({
    ...write,
    method: 'DELETE',
    path: '/studio/contracts/:id',
    summary: 'Withdraw an invitation, or release a model.',
    params: idParams,
  }),
  report: route({
    ...read,
    path: '/studio/report',
    summary: 'What each model earned while in the studio, and its cut.',
    query: lastDays,
    response: z.extend(ok, { rows: z.array(reportRow) }),
  }),
  reportFile: route({
    ...read,
    path: '/studio/report.csv',
    summary: 'The same by day and source, as CSV.',
    query: lastDays,
    response: 'text/csv',
  }),
};

export const contractRoutes = {
  list: route({
    ...read,
    access: 'model',
    path: '/studio/memberships',
    summary: "The model's invitations, and the studios that they are or were in.",
    response: z.extend(ok, { contracts: z.array(contract) }),
  }),
  answer: route({
    ...write,
    access: 'model',
    path: '/studio/memberships/:id',
    summary: 'Accept the terms that were shown, decline them, or leave.',
    params: idParams,
    body: z.discriminatedUnion('answer', [
      z.object({ answer: z.literal('accept'), terms }),
      z.object({ answer: z.enum(['decline', 'leave']) }),
    ]),
  }),
};

export const studioAdminRoutes = {
  list: route({
    ...read,
    access: 'admin',
    path: '/admin/studios',
    summary: 'Every studio.',
    response: z.extend(ok, {
      studios: z.array(
        z.object({
          id: z.number(),
          name: z.string(),
          slug: z.string(),
          owner: z.string(),
          models: z.number(),
          is_partner: z.boolean(),
        }),
      ),
    }),
  }),
  setPartner: route({
    ...write,
    access: 'admin',
    path: '/admin/studios/:id',
    summary: "Mark a studio as the site's partner, or stop.",
    params: idParams,
    body: z.object({ is_partner: z.boolean() }),
  }),
};

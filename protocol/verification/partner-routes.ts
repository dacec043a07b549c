import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { filled, idParams } from './fields.ts';

export const PARTNERS_PATH = '/creator/partners';

/** `dropped` is an invitation that ended unsigned. `removed` is a consent that the model ended. */
export const partnershipStatus = z.enum([
  'invited',
  'dropped',
  'consented',
  'removed',
  'withdrawn',
]);
export type PartnershipStatus = z.output<typeof partnershipStatus>;

export const consentTerms = z.object({
  allows_distribution: z.boolean(),
  allows_download: z.boolean(),
});
export type ConsentTerms = z.output<typeof consentTerms>;

const partnership = z.extend(consentTerms, {
  id: z.number(),
  /** The other person. */
  username: z.string(),
  status: partnershipStatus,
  /** Whether the partner may be seen on camera now. Unknown to the model until they consent. */
  is_cleared: z.boolean(),
  consented_at: z.nullable(timestamp),
  ended_at: z.nullable(timestamp),
});
export type Partnership = z.output<typeof partnership>;

const step = { method: 'POST', limit: 'write', params: idParams, response: ok } as const;

export const partnerRoutes = {
  list: route({
    method: 'GET',
    path: '/partners',
    summary: "The caller's streaming partners, and the models who have invited the caller.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { partners: z.array(partnership), hosts: z.array(partnership) }),
  }),
  invite: route({
    method: 'POST',
    path: '/partners',
    summary: 'Invites a user to be a streaming partner.',
    access: 'model',
    limit: 'mail',
    body: z.object({ username: filled(100) }),
    response: ok,
  }),
  remove: route({
    ...step,
    path: '/partners/:id/remove',
    summary: 'Ends an invitation or a partnership, as its model.',
    access: 'model',
  }),
  consent: route({
    ...step,
    path: '/partners/:id/consent',
    summary: 'Draws up the consent on these terms, and gives the document to sign.',
    access: 'member',
    body: consentTerms,
    response: z.extend(ok, { document_id: z.string() }),
  }),
  withdraw: route({
    ...step,
    path: '/partners/:id/withdraw',
    summary: "Declines an invitation, or withdraws consent, which cuts the model's broadcast.",
    access: 'member',
  }),
};

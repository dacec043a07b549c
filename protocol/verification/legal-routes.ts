import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { filled, tokenParams, upTo } from './fields.ts';

export const documentPath = (id: string): string => `/legal/document/${id}`;

const legalDocument = z.object({
  title: z.string(),
  document_text: z.string(),
  /** Signs it, once. Null when it is signed. */
  secret: z.nullable(z.string()),
  signed_at: z.nullable(timestamp),
  /** Where the signer goes on from here. */
  next: z.string(),
});
export type LegalDocument = z.output<typeof legalDocument>;

export const legalRoutes = {
  document: route({
    method: 'GET',
    path: '/legal/document/:id',
    summary: "A document for its signer. Anyone else's is not found.",
    access: 'member',
    limit: 'read',
    params: tokenParams,
    response: z.extend(ok, { expired: z.boolean(), document: z.nullable(legalDocument) }),
  }),
  sign: route({
    method: 'POST',
    path: '/legal/document/sign',
    summary: 'Signs a document with the typed legal name. A refusal has `success: false`.',
    access: 'member',
    limit: 'write',
    body: z.object({ secret: upTo(500), signature: filled(200) }),
    response: z.extend(ok, { success: z.boolean() }),
  }),
  custodian: route({
    method: 'GET',
    path: '/legal/custodian',
    summary: 'Who keeps the performer records, and where.',
    access: 'anyone',
    limit: 'read',
    response: z.extend(ok, { name: z.nullable(z.string()), address: z.nullable(z.string()) }),
  }),
};

export const redirectRoutes = {
  issue: route({
    method: 'POST',
    path: '/redir',
    summary:
      'Gives a link that leads once, within ten minutes, to a local path or a listed domain.',
    access: 'member',
    limit: 'write',
    body: z.object({ target: filled(2000) }),
    response: z.extend(ok, { key: z.string(), url: z.string() }),
  }),
  verify: route({
    method: 'GET',
    path: '/redir/:key/verify',
    summary: 'Uses a redirect key up, and says where it leads.',
    access: 'anyone',
    limit: 'write',
    params: z.object({ key: z.string() }),
    response: z.extend(ok, { verified: z.boolean(), url: z.nullable(z.string()) }),
  }),
};

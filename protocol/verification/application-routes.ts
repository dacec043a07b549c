import * as z from 'zod/mini';
import { complianceStatus } from '../account/user.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { calendarDate, filled, nextPath, pictures, PICTURES_LIMIT_KB, upTo } from './fields.ts';

export const IDENTITY_PATH = '/account/identity';
export const MODEL_SIGNUP_PATH = '/models/signup';

/** `camera` clears a member to be seen, as a partner or in cam2cam. `model` also opens a room. */
export const purpose = z.enum(['model', 'camera']);
export type Purpose = z.output<typeof purpose>;

export const applicationStatus = z.enum([
  'draft',
  'pending',
  'approved',
  'rejected',
  'expired',
  'withdrawn',
  'superseded',
]);
export type ApplicationStatus = z.output<typeof applicationStatus>;

export const DOCUMENT_TYPES = ['passport', 'driving_licence', 'id_card'] as const;
export const MODEL_GENDERS = ['f', 'm', 't'] as const;

export const performerDetails = z.object({
  legal_name: filled(200),
  /** Former names, nicknames and stage names. */
  other_names: upTo(500),
  birth_date: calendarDate,
  address: filled(500),
  /** Where the ID was issued. */
  country: filled(10),
  document_type: z.enum(DOCUMENT_TYPES),
  document_number: filled(50),
  id_expires_on: calendarDate,
  /** The category of a model's room. */
  gender: z.optional(z.enum(MODEL_GENDERS)),
});
export type PerformerDetails = z.output<typeof performerDetails>;

export const proofSource = z.nullable(z.enum(['upload', 'yoti']));

const application = z.object({
  id: z.number(),
  purpose,
  status: applicationStatus,
  details: performerDetails,
  /** To be written on paper and held in the selfie, which shows that the picture is new. */
  liveness_code: z.string(),
  proof: proofSource,
  scan: z.enum(['none', 'pending', 'failed']),
  is_signed: z.boolean(),
  reason: z.nullable(z.string()),
  submitted_at: z.nullable(timestamp),
});
export type Application = z.output<typeof application>;

const standing = z.extend(ok, {
  compliance_status: complianceStatus,
  /** The last day of the approved ID. */
  cleared_until: z.nullable(z.string()),
  /** The newest one. */
  application: z.nullable(application),
  can_scan: z.boolean(),
  signed_documents: z.array(z.object({ id: z.string(), title: z.string(), signed_at: timestamp })),
});
export type Standing = z.output<typeof standing>;

const step = { method: 'POST', access: 'member', limit: 'write', response: ok } as const;

export const applicationRoutes = {
  standing: route({
    method: 'GET',
    path: '/identity',
    summary: 'Whether the caller is cleared to appear on camera, and their newest application.',
    access: 'member',
    limit: 'read',
    response: standing,
  }),
  saveDetails: route({
    ...step,
    path: '/identity/details',
    summary: 'Begins an application, or changes its draft, which then needs signing again.',
    body: z.extend(performerDetails, { purpose }),
  }),
  savePictures: route({
    ...step,
    path: '/identity/pictures',
    summary: 'Adds pictures of the ID and a selfie to the draft.',
    body: pictures,
    bodyLimitKb: PICTURES_LIMIT_KB,
  }),
  scan: route({
    ...step,
    path: '/identity/scan',
    summary: "Starts Yoti's ID and liveness check for the draft, and gives the page to go to.",
    body: z.object({ next: nextPath }),
    response: z.extend(ok, { url: z.string() }),
  }),
  agreement: route({
    ...step,
    path: '/identity/agreement',
    summary: "Draws up the draft's agreement, and gives the document to sign.",
    response: z.extend(ok, { document_id: z.string() }),
  }),
  submit: route({ ...step, path: '/identity/submit', summary: 'Sends the draft for review.' }),
  recall: route({
    ...step,
    path: '/identity/recall',
    summary: 'Takes a waiting application back, to change it.',
  }),
  withdraw: route({
    ...step,
    path: '/identity/withdraw',
    summary: 'Withdraws consent to appear on camera. Whatever shows the caller live ends at once.',
  }),
  scanCallback: route({
    method: 'POST',
    path: '/yoti/identity-callback',
    summary: "Yoti's notice that a scan has ended. The result itself is then fetched from Yoti.",
    access: 'signed',
    limit: 'read',
    body: z.object({ session_id: upTo(200) }),
    response: ok,
  }),
};

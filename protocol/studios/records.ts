import * as z from 'zod/mini';
import { complianceStatus } from '../account/user.ts';
import { timestamp } from '../schemas.ts';

export const MAX_CUT_PERCENT = 80;

export const terms = z.object({
  /** The studio's part of the model's share. */
  cut_percent: z.int().check(z.gte(0), z.lte(MAX_CUT_PERCENT)),
  /** The model's own earnings are paid to the studio, which passes them on. */
  studio_pays: z.boolean(),
});
export type Terms = z.output<typeof terms>;

export const contractState = z.enum([
  'invited',
  'agreed',
  'renegotiating',
  'declined',
  'lapsed',
  'withdrawn',
  'ended',
]);
export type ContractState = z.output<typeof contractState>;

/** One model's place in one studio. */
export const contract = z.object({
  id: z.number(),
  state: contractState,
  studio: z.string(),
  substudio: z.nullable(z.string()),
  substudio_id: z.nullable(z.number()),
  /** What is in force. */
  terms: z.nullable(terms),
  /** What waits for the model's answer, until `deadline`. */
  offer: z.nullable(terms),
  deadline: z.nullable(timestamp),
  started_at: z.nullable(timestamp),
  ended_at: z.nullable(timestamp),
});
export type Contract = z.output<typeof contract>;

/** A studio learns a model's compliance and status only while they belong to it. */
export const studioModel = z.extend(contract, {
  username: z.string(),
  compliance_status: z.nullable(complianceStatus),
  is_suspended: z.boolean(),
  is_online: z.boolean(),
});
export type StudioModel = z.output<typeof studioModel>;

export const substudio = z.object({
  id: z.number(),
  name: z.string(),
  managers: z.array(z.string()),
});
export type Substudio = z.output<typeof substudio>;

export const studioDesk = z.object({
  name: z.string(),
  slug: z.string(),
  is_owner: z.boolean(),
  is_partner: z.boolean(),
  substudios: z.array(substudio),
  models: z.array(studioModel),
});
export type StudioDesk = z.output<typeof studioDesk>;

/** In tokens. */
export const reportRow = z.object({ username: z.string(), earned: z.number(), cut: z.number() });
export type ReportRow = z.output<typeof reportRow>;

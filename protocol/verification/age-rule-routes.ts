import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { ageMethod } from './age-routes.ts';
import { calendarDate, idParams, upTo } from './fields.ts';

/** The place of the rule that holds wherever no other does. */
export const EVERYWHERE = '*';

const ruleFields = z.object({
  /** {@link EVERYWHERE}, a country such as `GB`, or a state such as `US-FL`. */
  place: upTo(10),
  effective_on: calendarDate,
  /** `open` asks nobody for a check. */
  action: z.enum(['verify', 'block', 'open']),
  methods: z.array(ageMethod).check(z.maxLength(10)),
  /** How long a check counts. Null is for ever. */
  valid_minutes: z.nullable(z.int().check(z.gte(1), z.lte(10_000_000))),
  notice: upTo(2000),
  source: upTo(500),
  review_on: z.nullable(calendarDate),
});
export type AgeRuleFields = z.output<typeof ruleFields>;

const ageRule = z.extend(ruleFields, { id: z.number(), name: z.string() });
export type AgeRule = z.output<typeof ageRule>;

const ruleTable = z.extend(ok, {
  rules: z.array(ageRule),
  /** The methods whose provider is set up. */
  working_methods: z.array(ageMethod),
  guests_may_watch: z.boolean(),
  geoip_built_at: z.nullable(timestamp),
  /** The server's date, in UTC. */
  today: z.string(),
});
export type AgeRuleTable = z.output<typeof ruleTable>;

export const ageRuleRoutes = {
  list: route({
    method: 'GET',
    path: '/admin/age-rules',
    summary: 'The regional age rules, and which providers are set up.',
    access: 'admin',
    limit: 'read',
    response: ruleTable,
  }),
  save: route({
    method: 'POST',
    path: '/admin/age-rules',
    summary: 'Adds a rule, or with `id` changes one. It applies at once to what is already open.',
    access: 'admin',
    limit: 'write',
    body: z.extend(ruleFields, { id: z.optional(z.int()) }),
    response: ok,
  }),
  remove: route({
    method: 'DELETE',
    path: '/admin/age-rules/:id',
    summary: 'Removes a rule.',
    access: 'admin',
    limit: 'write',
    params: idParams,
    response: ok,
  }),
};

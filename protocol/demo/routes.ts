import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';

export const DEMO_PASSWORD = 'footlight-demo';

const caughtMail = z.object({
  to: z.string(),
  /** The sender's name. */
  from: z.optional(z.string()),
  subject: z.string(),
  text: z.string(),
  date: z.string(),
});
export type CaughtMail = z.output<typeof caughtMail>;

/** A country such as `DE`, or a state such as `US-FL`. Null is an unknown place. */
const location = z.nullable(
  z.string().check(z.regex(/^[A-Z]{2}(-[A-Z\d]{1,3})?$/, 'expected a code such as DE or US-FL')),
);

const controls = z.object({
  /** Changes with each start and reset. */
  run: z.string(),
  now: z.string(),
  clockAheadSeconds: z.number(),
  seed: z.nullable(z.string()),
  location,
  providers: z.array(
    z.object({ name: z.string(), answer: z.string(), answers: z.array(z.string()) }),
  ),
});
export type Controls = z.output<typeof controls>;

const TEN_YEARS_SECONDS = 10 * 366 * 24 * 60 * 60;

const read = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const control = { method: 'POST', access: 'anyone', limit: 'write', response: controls } as const;

/** The tester's controls. Production has none of these routes. */
export const demoRoutes = {
  controls: route({
    ...read,
    path: '/demo/controls',
    summary: 'How the controls stand.',
    response: controls,
  }),
  advanceClock: route({
    ...control,
    path: '/demo/clock',
    summary: "Moves the server's clock forward, and runs whatever has fallen due.",
    body: z.object({ seconds: z.int().check(z.gte(1), z.lte(TEN_YEARS_SECONDS)) }),
  }),
  seed: route({
    ...control,
    path: '/demo/seed',
    summary: "Makes the server's random draws repeatable. Null makes them random again.",
    body: z.object({ seed: z.nullable(z.string().check(z.minLength(1), z.maxLength(100))) }),
  }),
  locate: route({
    ...control,
    path: '/demo/location',
    summary: 'Sets where every visitor seems to be.',
    body: z.object({ location }),
  }),
  chooseAnswer: route({
    ...control,
    path: '/demo/provider',
    summary: "Sets how a provider's stand-in answers from now on.",
    body: z.object({ name: z.string(), answer: z.string() }),
  }),
  dropSockets: route({
    ...control,
    path: '/demo/drop-sockets',
    summary: 'Cuts every socket, and refuses new ones for some seconds.',
    body: z.object({ seconds: z.int().check(z.gte(0), z.lte(600)) }),
  }),
  reset: route({
    ...control,
    path: '/demo/reset',
    summary: 'Erases the demo and starts it afresh. It is done when `run` has changed.',
  }),
  forgetAge: route({
    method: 'POST',
    path: '/demo/forget-age',
    summary: "Erases the caller's age checks, so that they can be tried again.",
    access: 'member',
    limit: 'write',
    response: ok,
  }),
  subscribeToPush: route({
    method: 'POST',
    path: '/demo/push',
    summary: 'Sends this login’s push notifications to the stand-in, and so to the mailbox.',
    access: 'member',
    limit: 'write',
    response: ok,
  }),
  mail: route({
    ...read,
    path: '/demo/mail',
    summary: 'The mail that the site has sent, newest first.',
    response: z.extend(ok, { mails: z.array(caughtMail) }),
  }),
  chartSteps: route({
    ...read,
    path: '/demo/charts/steps',
    summary: "The latest steps of the server's charts, for the studio's live view.",
    query: z.object({ after: z.optional(z.coerce.number()) }),
    response: z.object({
      steps: z.array(
        z.object({ n: z.number(), chart: z.string(), event: z.string(), value: z.unknown() }),
      ),
    }),
  }),
};

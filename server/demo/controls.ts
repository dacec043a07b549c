import { demoRoutes, type CaughtMail, type Controls } from '#protocol/demo/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { App } from '#server/app.ts';
import { busRecovered } from '#server/platform/bus.ts';
import { SECOND } from '#server/platform/clock.ts';
import { readFact, writeFact } from '#server/platform/site-facts.ts';

/** A stand-in whose answers a tester can choose. The first answer is the usual one. */
export interface Provider {
  name: string;
  answers: readonly string[];
  setAnswer: (answer: string) => void;
}

interface ControlParts {
  providers: Provider[];
  mails: CaughtMail[];
  requestReset: () => void;
}

const CLOCK_FACT = 'demo_clock_ahead_seconds';

export async function serveControls(
  app: App,
  { providers, mails, requestReset }: ControlParts,
): Promise<void> {
  const { db, bus, clock, random, jobs, nodeId } = app.platform;
  const { router, visitors } = app.account;

  // Stored, as a restart that turned the clock back would leave every deadline far ahead.
  let clockAheadSeconds = Number((await readFact(db, CLOCK_FACT)) ?? 0);
  clock.advance(clockAheadSeconds * SECOND);
  let seed: string | null = null;
  let location: string | null = null;
  const chosen = new Map<string, string>();

  visitors.locateWith(() => {
    if (location === null) return undefined;
    const [country = null, state = null] = location.split('-');
    return { country, state };
  });

  const controls = (): Controls => ({
    ...{ run: nodeId, now: clock.date().toISOString(), clockAheadSeconds, seed, location },
    providers: providers.map(({ name, answers }) => ({
      name,
      answers: [...answers],
      answer: chosen.get(name) ?? answers[0] ?? '',
    })),
  });

  router.handle(demoRoutes.controls, controls);
  router.handle(demoRoutes.mail, () => ({ ...OK, mails }));

  router.handle(demoRoutes.advanceClock, async ({ body: { seconds } }) => {
    clockAheadSeconds += seconds;
    clock.advance(seconds * SECOND);
    await writeFact(db, CLOCK_FACT, String(clockAheadSeconds));
    await jobs.runAll();
    return controls();
  });

  router.handle(demoRoutes.seed, ({ body }) => {
    seed = body.seed;
    random.seed(seed ?? undefined);
    return controls();
  });

  router.handle(demoRoutes.locate, ({ body }) => {
    location = body.location;
    // Everyone has moved, so everything that is open must ask for access again.
    bus.publish(busRecovered, null);
    return controls();
  });

  router.handle(demoRoutes.chooseAnswer, ({ body: { name, answer } }) => {
    const provider = providers.find((one) => one.name === name);
    if (!provider)
      throw notOneOf(
        'name',
        providers.map((one) => one.name),
      );
    if (!provider.answers.includes(answer)) throw notOneOf('answer', provider.answers);
    provider.setAnswer(answer);
    chosen.set(name, answer);
    return controls();
  });

  router.handle(demoRoutes.dropSockets, ({ body }) => {
    app.realtime.dropSockets(body.seconds);
    return controls();
  });

  router.handle(demoRoutes.reset, ({ reply }) => {
    reply.raw.once('close', requestReset);
    return controls();
  });
}

const notOneOf = (field: string, choices: readonly string[]): Error =>
  shellRefusals.invalid_request({
    field,
    reason: `${field}: expected one of ${choices.join(', ')}`,
  });

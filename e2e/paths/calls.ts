import { expect, type Page, type Route as Held } from '@playwright/test';
import type { Step } from '#machines/testing/steps.ts';
import { Refusal } from '#protocol/refusal.ts';
import { pathOf, type Route } from '#protocol/route.ts';
import type { Timers } from './timers.ts';

/** Whether the step is a clear no, after which the server has done nothing. */
export const isRefusal = ({ event: { error } }: Step) =>
  error instanceof Refusal && error.httpStatus < 500;

/** Keeps the page's requests to one route waiting until the path says how they end. */
export async function holdCalls(page: Page, timers: Timers, route: Route, params?: object) {
  const made: Held[] = [];
  await page.route(`**${pathOf(route, { params })}`, (held) => void made.push(held));
  let answered = 0;

  async function next() {
    await expect.poll(() => made.length, `calls of ${route.path}`).toBeGreaterThan(answered);
    return made[answered++];
  }

  return {
    requests: () => made.map((held) => held.request()),
    next,
    /**
     * A success comes from the server, and a refusal from the step's sample. Any other failure is
     * the worst kind: the server acts, and its answer is lost.
     */
    async answer(step: Step) {
      const held = await next();
      const { error } = step.event;
      if (step.kind === 'success') return held.continue();
      if (!isRefusal(step)) await held.fetch();
      if (error instanceof Refusal) return held.fulfill({ status: error.httpStatus, json: error });
      return step.kind === 'timeout' ? timers.runOutCall() : held.abort();
    },
  };
}

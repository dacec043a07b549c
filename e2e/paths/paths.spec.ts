import { INSPECTOR_CHANNEL, type InspectorMessage } from '#actors/shell/inspector.ts';
import { studioLink } from '#machines/testing/problem.ts';
import { seenAt } from '#machines/testing/seen.ts';
import { stepWords } from '#machines/testing/steps.ts';
import { trailOf, walkOf, type Position } from '#machines/testing/walker.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { startDemoSite } from '../support/site.ts';
import type { Driver } from './driver.ts';
import { gapsOf, plans, titleOf } from './plan.ts';
import { createTimers } from './timers.ts';

/** Paths spend the demo accounts' tokens and need no video, so they get a site of their own. */
const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from here.
    async ({}, use) => {
      const site = await startDemoSite({ FOOTLIGHT_DEMO_ROOMS: '0' });
      await use(site);
      await site.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
});

/** Follows the first actor of a chart in a page, as the studio's live view does. */
function createWitness(chartId: string) {
  let actor: string | undefined;
  const reports = [];
  return {
    reports,
    async watch(page) {
      await page.exposeFunction('tellWitness', (message: InspectorMessage) => {
        if (message.kind === 'ask') return;
        for (const report of message.kind === 'step' ? [message.report] : message.reports) {
          if (report.chart !== chartId) continue;
          actor ??= `${message.tab} ${report.actor}`;
          if (actor === `${message.tab} ${report.actor}`) reports.push(report);
        }
      });
      await page.addInitScript((name) => {
        new BroadcastChannel(name).onmessage = ({ data }) => window.tellWitness(data);
      }, INSPECTOR_CHANNEL);
    },
  };
}

async function play(driver: Driver, path: Position, { site, openAs }) {
  const { chart } = driver;
  const trail = trailOf(path);
  const witness = createWitness(chart.id);
  const timers = createTimers(trail.flatMap((at) => at.timers.map(({ ms }) => ms)));
  const run = await driver.open({
    ...{ site, timers, input: chart.inputs[path.input] },
    steps: trail.slice(1).map(({ step }) => step),
    openOther: openAs,
    async openAs(username) {
      const page = await openAs(username);
      await Promise.all([timers.holdOn(page), witness.watch(page)]);
      return page;
    },
  });

  async function take({ step, previous }: Position) {
    if (step.kind !== 'after') return run.take[step.name](step);
    await run.take[step.name]?.(step);
    const timer = previous!.timers.find(({ id }) => id === step.from)!;
    const alike = previous!.timers.filter(({ ms }) => ms === timer.ms);
    return timers.runOutDelay(timer.ms, alike.indexOf(timer), alike.length);
  }

  let heard = 0;
  for (const position of trail) {
    const { step, previous, snapshot } = position;
    await test.step(stepWords(chart, step), async () => {
      if (previous) await take(position);
      if (driver.isFleeting?.(seenAt(position))) return;
      const value = snapshot.value;
      await expect
        .poll(() => witness.reports.slice(heard), "the steps of the page's own chart")
        .toContainEqual(
          expect.objectContaining(previous ? { event: step.event.type, value } : { value }),
        );
      await run.check(seenAt(position));
      heard = witness.reports.length;
    });
  }
}

for (const plan of plans) {
  const { driver, paths } = plan;

  test(`${driver.chart.id} has a driver for every transition, or a reason`, () => {
    expect(gapsOf(plan)).toEqual([]);
  });

  for (const path of paths) {
    const annotation = { type: 'studio', description: studioLink(driver.chart.id, walkOf(path)) };
    test(titleOf(driver, path), { annotation }, ({ site, openAs }) =>
      play(driver, path, { site, openAs }),
    );
  }
}

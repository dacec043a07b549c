import { expect } from '@playwright/test';
import chart from '#machines/shows/spy.chart.ts';
import { privateRoutes, showRoutes, spyRoutes } from '#protocol/shows/routes.ts';
import { expectLoginPrompt, isOutOfReach, MODEL_NAME, openBackstage } from './backstage.ts';
import { holdCalls } from './calls.ts';
import type { Driver } from './driver.ts';

export default {
  chart,
  ordinaryPaths: 1,
  excused: {},
  allows(step, now) {
    const { name, id } = step;
    const { is, shows, count } = now;
    if (isOutOfReach(step, now, 'spy.open')) return false;
    if (name === 'spy.open') return is('idle') && count('toastEnded') + count('toastFailure') === 0;
    if (name === 'spy.started')
      return (
        (is('idle') && count('loadQuote') + count('toastEnded') === 0) || is('asking.confirming')
      );
    if (name === 'spy.ended') return shows('watching');
    if (name === 'spy.stop') return shows('watching') && !shows('busy');
    if (id === 'funds.changed:short') return is('watching.funded');
    if (name === 'funds.changed') return id === 'funds.changed:enough' && shows('low');
    return step.kind !== 'event' || is('asking.confirming');
  },

  async open(world) {
    const { page, model, otherTab, room, record, ...backstage } = await openBackstage(world);
    // At one token a minute the first ticks cost nothing, so the page notices an empty wallet first.
    await model.call(showRoutes.setPrices, { body: { spy_cost: 1 } });
    await (await world.site.client('night_heron')).call(privateRoutes.request, room);
    await model.call(privateRoutes.accept, room);
    await backstage.untilStatus('private');
    if (world.steps.some(({ name }) => name === 'funds.changed')) await backstage.goLive();

    const quotes = await holdCalls(page, world.timers, spyRoutes.quote, room.params);
    const answerStart = await backstage.hold(spyRoutes.start);
    const answerEnd = await backstage.hold(spyRoutes.end);
    await backstage.visit();
    const dialog = page.getByRole('dialog', { name: `Spy on ${MODEL_NAME}` });
    const bar = page.getByRole('region', { name: 'Spying' });

    return {
      take: {
        'spy.open': () => page.getByRole('button', { name: /^Spy/ }).click(),
        'spy.confirm': () => dialog.getByRole('button', { name: 'Start spying' }).click(),
        'spy.close': () => page.keyboard.press('Escape'),
        'spy.stop': () => bar.getByRole('button', { name: 'Stop spying' }).click(),
        'spy.started': () => otherTab.call(spyRoutes.start, room),
        'spy.ended': () => model.call(privateRoutes.end, room),
        'funds.changed': ({ event }) =>
          event.balance > 1 ? backstage.refill() : backstage.drainTo(0),
        loadQuote: (step) => quotes.answer(step),
        startSpy: (step) => answerStart(step, () => expect(bar).toBeVisible()),
        endSpy: (step) => answerEnd(step, () => expect(bar).toBeHidden()),
      },

      async check({ shows, did, event }) {
        if (did('askToLogIn')) await expectLoginPrompt(page);
        if (did('toastEnded'))
          await expect(
            page.getByText('The spy chat has ended, sending you back to public chat'),
          ).toBeVisible();
        if (event.error?.httpStatus)
          await expect(page.getByText(event.error.message)).toBeVisible();
        await expect(dialog).toBeVisible({ visible: shows('asking') });
        await expect(bar).toBeVisible({ visible: shows('watching') });
        await expect(bar.getByText('Out of tokens')).toBeVisible({ visible: shows('low') });
        await expect
          .poll(async () => (await record()).mode)
          .toBe(shows('watching') ? 'spy' : 'public');
      },
    };
  },
} satisfies Driver;

import { expect } from '@playwright/test';
import chart from '#machines/shows/private.chart.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { expectLoginPrompt, isOutOfReach, MODEL_NAME, openBackstage } from './backstage.ts';
import type { Driver } from './driver.ts';

const REFUSALS = {
  declined: `${MODEL_NAME} declined your private chat request`,
  expired: `${MODEL_NAME} did not answer in time`,
  failed: 'Failed to start private',
};
const ON_ARRIVAL = 'Only a page that loads during a private skips the request, as after a reload.';

export default {
  chart,
  ordinaryPaths: 1,
  excused: {
    'private.idle/private.started/0': ON_ARRIVAL,
    'private.asking/private.started/0': ON_ARRIVAL,
  },
  allows(step, now) {
    const { name, event } = step;
    const { is, shows, count } = now;
    if (isOutOfReach(step, now, 'private.open')) return false;
    if (is('idle') && count('toastRefused') + count('announceInChat') > 0) return false;
    if (name === 'private.open') return is('idle');
    if (name === 'private.pending') return is('idle') || is('asking.confirming');
    if (name === 'private.started') return shows('waiting');
    if (name === 'private.refused') return is('waiting');
    if (name === 'private.over') return shows('waiting') || shows('running');
    if (name === 'private.stop') return (shows('waiting') || shows('running')) && !shows('busy');
    if (name === 'time.changed')
      return is(event.secondsLeft > 60 ? 'running.low' : 'running.ample');
    return step.kind !== 'event' || is('asking.confirming');
  },

  async open(world) {
    const { page, model, otherTab, room, record, ...backstage } = await openBackstage(world);
    const answerRequest = await backstage.hold(privateRoutes.request);
    const answerEnd = await backstage.hold(privateRoutes.end);
    await backstage.visit();
    const dialog = page.getByRole('dialog', { name: `Private with ${MODEL_NAME}` });
    const bars = { includeHidden: true, exact: true };
    const waiting = page.getByRole('region', { name: 'Request private', ...bars });
    const running = page.getByRole('region', { name: 'Your private', ...bars });
    const refuse = {
      declined: () => model.call(privateRoutes.decline, room),
      expired: () => model.call(demoRoutes.advanceClock, { body: { seconds: 30 } }),
      async failed() {
        await backstage.drainTo(0);
        await expect(model.call(privateRoutes.accept, room)).rejects.toThrow();
      },
    };

    return {
      take: {
        'private.open': () => page.getByRole('button', { name: 'Go private' }).click(),
        'private.confirm': () => dialog.getByRole('button', { name: 'Request private' }).click(),
        'private.close': () => page.keyboard.press('Escape'),
        'private.stop': () =>
          waiting
            .or(running)
            .getByRole('button', { name: /Cancel|End/ })
            .click(),
        'private.pending': () => otherTab.call(privateRoutes.request, room),
        'private.started': () => model.call(privateRoutes.accept, room),
        'private.refused': ({ event }) => refuse[event.outcome](),
        'private.over': () => otherTab.call(privateRoutes.end, room),
        // With the held tick, 25 tokens last one minute.
        'time.changed': ({ event }) =>
          event.secondsLeft > 60 ? backstage.refill() : backstage.drainTo(25),
        requestPrivate: (step) => answerRequest(step, () => expect(waiting).toBeVisible()),
        endPrivate: (step) => answerEnd(step, () => expect(waiting.or(running)).toHaveCount(0)),
      },

      async check({ shows, did, all, context, step }) {
        if (did('askToLogIn')) await expectLoginPrompt(page);
        await expect(dialog).toBeVisible({ visible: shows('asking') });
        await expect(waiting).toHaveCount(Number(shows('waiting')));
        await expect(running).toHaveCount(Number(shows('running')));
        if (did('toastRefused'))
          await expect(page.getByText(REFUSALS[all('toastRefused').at(-1).outcome])).toBeVisible();
        if (did('toastEnded'))
          await expect(page.getByText('You ended the private chat')).toBeVisible();
        if (shows('asking') && context.error) await expect(dialog.getByRole('alert')).toBeVisible();
        if (shows('running'))
          await expect(page.getByText('YOU ARE NOW IN A PRIVATE')).toBeVisible();
        if (!shows('busy'))
          await expect(page.getByText('Under a minute left')).toBeVisible({
            visible: shows('low'),
          });

        if (step === 'after:answerLimit') return;
        const state = shows('running') ? 'running' : shows('waiting') ? 'requested' : undefined;
        await expect.poll(async () => (await record()).standing.session?.state).toBe(state);
      },
    };
  },
} satisfies Driver;

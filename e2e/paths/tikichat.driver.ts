import { expect } from '@playwright/test';
import chart from '#machines/match/tikichat.chart.ts';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';
import { holdCalls } from './calls.ts';
import type { Driver } from './driver.ts';
import { openStrangers } from './strangers.ts';

export default {
  chart,
  ordinaryPaths: 0,
  excused: {},
  allows({ id, name }, { is, count }) {
    const hasMet = count('sendCamera') > 0;
    // The two are kept apart for a while after a chat.
    if (id.endsWith(':found')) return is('on.matched') || !hasMet;
    if (id === 'standing.heard:waiting') return is('on.waiting');
    if (name === 'tikichat.start') return is('off');
    if (name === 'tikichat.next') return is('on.matched');
    if (name === 'tikichat.stop') return is('on');
    return name !== 'camera.opened' || is('on.opening');
  },

  async open(world) {
    const { page, otherTab, ...two } = await openStrangers(world, {
      ...{ path: '/tikichat', follows: tikichatRoutes.data },
      other: { username: 'demo_member2', path: '/tikichat', start: 'Start' },
    });
    const nexts = await holdCalls(page, world.timers, tikichatRoutes.next);
    let isMatched = false;
    let wantsBlock = false;
    const hear = {
      waiting: () => two.hearOnly(({ isWaiting }) => isWaiting),
      async found() {
        if (!isMatched) await two.otherJoins();
        two.hearOnly(({ match }) => match);
      },
      async nowhere() {
        await two.deafen();
        await (isMatched ? two.otherLeaves() : otherTab.call(tikichatRoutes.stop, {}));
        two.hearOnly(({ match, isWaiting }) => !match && !isWaiting);
      },
    };

    return {
      take: {
        ...two.camera,
        'tikichat.start': () => two.start('Start'),
        'tikichat.stop': () => two.press('Stop'),
        'tikichat.next'({ event }) {
          wantsBlock = event.block;
          return two.press(wantsBlock ? 'Block' : 'Next');
        },
        'standing.heard': async ({ id }) => hear[id.split(':')[1]](),
        'link.failed': two.otherLeaves,
        async askForNext(step) {
          if (step.id.endsWith(':found')) await two.otherJoins();
          await nexts.answer(step);
          if (wantsBlock && step.kind === 'success') await two.expectBlocked();
        },
      },

      async check(seen) {
        isMatched = seen.shows('matched');
        two.hearOnly(({ match }) => isMatched && match);
        await two.check(seen, isMatched);
        if (isMatched) await two.expectPictures();
        if (seen.is('on.waiting'))
          await expect(page.getByText('Looking for someone…')).toBeVisible();
        if (seen.is('off'))
          await expect
            .poll(() => otherTab.call(tikichatRoutes.data, {}))
            .toMatchObject({ match: null, isWaiting: false });
      },
    };
  },
} satisfies Driver;

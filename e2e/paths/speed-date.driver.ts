import { expect } from '@playwright/test';
import chart from '#machines/match/speed-date.chart.ts';
import { FREE_SECONDS, speedDateRoutes as routes } from '#protocol/match/speed-date.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { holdCalls } from './calls.ts';
import type { Driver } from './driver.ts';
import { openStrangers } from './strangers.ts';

const MODEL = 'demo_model2';
const FAULTS = {
  incomplete: 'Did not obtain required data',
  unavailable: 'Unable to obtain outgoing stream data',
};
const sampleOf = (step) => step?.id.split(':')[1];

export default {
  chart,
  ordinaryPaths: 0,
  excused: {
    'speedDate.privateAccepted/date.start/0':
      'The path plays the member, who has left for the room. Only the model starts again.',
  },
  allows({ id, name, kind }, { is, shows, did, count }) {
    const isCut = is('on.matched.picture.cut');
    if (name === 'standing.heard') {
      const sample = sampleOf({ id });
      if (sample === 'model') return count('streamOut') === 0;
      if (sample === 'same') return !isCut;
      if (sample === 'expired') return !shows('timeUp');
      return sample !== 'member';
    }
    // What closed the connection is heard within moments.
    if (isCut) return false;
    if (id === 'requestMatch.done:found') return count('streamOut') === 0;
    if (name === 'acceptPrivate') return kind !== 'timeout';
    if (name === 'streamOut.failed') return did('streamOut');
    if (name === 'camera.opened') return is('on.opening');
    if (name === 'date.start') return is('off');
    if (name === 'date.stop') return shows('on') && !shows('asking');
    if (name === 'date.next' || name === 'offer.open') return is('on.matched.offer.closed');
    return !name.startsWith('offer.') || is('on.matched.offer.confirming');
  },

  async open(world) {
    const { site, timers, steps } = world;
    const model = await site.client(MODEL);
    const room = { params: { username: MODEL }, body: {} };
    await model.call(privateRoutes.end, room);
    await model.call(broadcastRoutes.backToPublic, {});
    await model.call(showRoutes.setStandby, {
      body: { standby_enabled: true, standby_notifications_enabled: false },
    });
    const { page, otherTab, ...two } = await openStrangers(world, {
      ...{ path: '/speed-date', follows: routes.update },
      other: { username: MODEL, path: '/broadcast', start: 'Take speed dates' },
    });
    const requests = await holdCalls(page, timers, routes.request);
    const accepts = await holdCalls(page, timers, routes.accept);
    const willFault = steps.some(({ name }) => name === 'streamOut.failed');
    const videos = willFault ? await holdCalls(page, timers, routes.video) : undefined;
    const dialog = page.getByRole('dialog', { name: /^Private with/ });
    const look = () => otherTab.call(routes.update, { body: { streamActive: true } });

    let now;
    const cause = {
      model: two.otherJoins,
      expired: () => two.passTime(FREE_SECONDS),
      accepted: () => otherTab.call(routes.accept, { body: { broadcastUsername: MODEL } }),
      nowhere: () =>
        now.shows('matched') ? two.otherLeaves() : otherTab.call(routes.stop, { body: {} }),
    };
    const isRunning = ({ match }) =>
      match && !match.privateAccepted && match.timerExpired === now.shows('timeUp');
    const answers = {
      waiting: ({ isWaiting }) => isWaiting,
      model: ({ match }) => match,
      same: isRunning,
      expired: ({ match }) => match?.timerExpired,
      accepted: ({ match }) => match?.privateAccepted,
      nowhere: ({ match, isWaiting }) => !match && !isWaiting,
    };

    return {
      take: {
        ...two.camera,
        'date.start': () => two.start('Start a speed date'),
        'date.stop': () => two.press('Stop'),
        async 'date.next'({ event }) {
          await two.press(event.block ? 'Block' : 'Next');
          if (event.block) await two.expectBlocked();
        },
        'offer.open': () => page.getByRole('button', { name: /^Go private/ }).click(),
        'offer.close': () => page.keyboard.press('Escape'),
        'offer.accept': () => two.press('Start the private'),
        async 'standing.heard'(step) {
          const sample = sampleOf(step);
          if (now.shows('matched') && sample !== 'same') await two.deafen();
          if (!now.is('on.matched.picture.cut')) await cause[sample]?.();
          two.hearOnly(answers[sample]);
        },
        // The link closes for whatever reason the page is about to hear.
        'link.failed': (step) => cause[sampleOf(steps[steps.indexOf(step) + 1]) ?? 'nowhere'](),
        async 'streamOut.failed'({ event }) {
          const held = await videos!.next();
          const json = { status: 1, broadcastUsername: '', c2cServer: '', videoPlayToken: '' };
          await (event.fault === 'incomplete' ? held.fulfill({ json }) : held.abort());
        },
        async requestMatch(step) {
          if (sampleOf(step) === 'found') await two.otherJoins();
          await requests.answer(step);
        },
        async acceptPrivate(step) {
          if (step.kind === 'success') await two.deafen();
          await accepts.answer(step);
        },
      },

      async check(seen) {
        const { is, shows, context } = (now = seen);
        const isLive = is('on.matched.picture.live');
        two.hearOnly((standing) => (isLive || shows('timeUp')) && isRunning(standing));
        await two.check(seen, isLive);
        if (isLive && !willFault) await two.expectPictures();
        await expect(dialog).toHaveCount(Number(shows('asking')));
        await expect(page.getByText('Time is up')).toHaveCount(Number(shows('timeUp')));
        await expect(page.getByText(/a lot of dates/)).toHaveCount(Number(shows('throttled')));
        if (shows('asking') && context.error) await expect(dialog.getByRole('alert')).toBeVisible();
        if (context.fault) await expect(page.getByText(FAULTS[context.fault])).toBeVisible();
        if (is('off')) await expect.poll(look).toMatchObject({ match: null, isWaiting: false });
        if (shows('private'))
          await expect(page.getByText('YOU ARE NOW IN A PRIVATE')).toBeVisible();
        if (is('on.matched.picture.cut')) return;
        const { mode } = await otherTab.call(roomRoutes.load, { params: room.params, query: {} });
        expect(mode).toBe(shows('private') ? 'private' : 'public');
      },
    };
  },
} satisfies Driver;

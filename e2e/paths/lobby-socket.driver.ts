import { expect } from '@playwright/test';
import chart from '#machines/realtime/lobby-socket.chart.ts';
import { LOBBY_PATH, lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests } from '#protocol/realtime/requests.ts';
import { pathOf } from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import type { Driver } from './driver.ts';
import { allowsSocketStep, driveSocket } from './socket.ts';

export default {
  chart,
  excused: {},
  isFleeting: ({ step }) => step === 'start',
  allows: (step, now) =>
    now.count('reloadPage') === 0 && allowsSocketStep('socket.open')(step, now),

  async open(world) {
    const page = await world.openAs(world.steps[0].event.isStreamer ? 'demo_model' : 'demo_member');
    const { wire, take, visit, checkTraffic } = await driveSocket(
      page,
      world,
      ({ pathname }) => pathname === LOBBY_PATH,
    );
    const seen = { loads: 0, reports: 0 };
    page.on('load', () => (seen.loads += 1));
    page.on('request', (request) => {
      if (request.url().endsWith(pathOf(shellRoutes.logSocketFailure))) seen.reports += 1;
    });

    return {
      take: {
        ...take,
        // This page asks nothing of the socket, whereas the home page asks for the rooms' statuses.
        'identity.changed': () => visit('/email/approved'),
        'socket.send': () => page.getByRole('link', { name: / home$/ }).click(),
        'server.restarting': () => wire.forge(lobbyEvents.restarting),
        'server.refresh': () => wire.forge(lobbyEvents.refresh),
        'server.message': ({ event }) => wire.forge(lobbyEvents.toUser, { message: event.text }),
        'server.upgraded': () => wire.forge(socketEvents.version, { version: 'another' }),
      },

      async check(now) {
        const { shows, count, all } = now;
        await expect
          .poll(() => seen)
          .toEqual({ loads: 1 + count('reloadPage'), reports: count('reportFailure') });
        if (count('reloadPage') > 0) return;

        const offer = page.getByText('A new version of the site is ready.', { exact: true });
        await expect(offer).toHaveCount(count('offerReload'));
        await expect(page.getByText('Connection lost')).toBeVisible({ visible: shows('lost') });
        for (const { text } of all('showMessage')) {
          await expect(page.getByText(text).first()).toBeVisible();
        }
        await expect
          .poll(() => wire.said(lobbyRequests.startStatus))
          .toHaveLength(count('socket.send'));
        await checkTraffic(now);
      },
    };
  },
} satisfies Driver;

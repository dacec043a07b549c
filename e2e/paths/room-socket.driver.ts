import { expect } from '@playwright/test';
import chart from '#machines/realtime/room-socket.chart.ts';
import { LOBBY_PATH, lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests } from '#protocol/realtime/requests.ts';
import { Refusal } from '#protocol/refusal.ts';
import { pathOf } from '#protocol/route.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import type { Driver } from './driver.ts';
import { allowsSocketStep, driveSocket } from './socket.ts';
import { tapWire } from './wire.ts';

const ROOM = 'demo_model';
const LINE = 'Hello from a generated path';

const lacksLobby = (step) =>
  step?.name === 'discover' && step.kind === 'failure' && !(step.event.error instanceof Refusal);

export default {
  chart,
  excused: {},
  // Without a lobby, the first question fails at once.
  isFleeting: ({ step }) => step === 'start' || step.startsWith('identity.changed'),
  allows(step, now) {
    if (step.event.isStreamer || step.name.startsWith('server.')) return false;
    // The first takes the lobby down too. After the second, the page loads the room again.
    if (now.step === 'network.lost' || now.context.denial) return false;
    if (lacksLobby(step)) return now.step.startsWith('identity.changed');
    return (
      !(step.name === 'discover' && step.kind === 'timeout') && allowsSocketStep('open')(step, now)
    );
  },

  async open(world) {
    const page = await world.openAs('demo_member');
    const lobby = await tapWire(page, ({ pathname }) => pathname === LOBBY_PATH);
    const { wire, take, visit, checkTraffic } = await driveSocket(
      page,
      world,
      ({ pathname }) => pathname !== LOBBY_PATH,
    );
    // The list of other rooms refreshes as often as the socket pings, so the timers would be confused.
    await page.route('**/browse/react*', (route) => route.abort());
    // The room's record starts its socket, so it waits until the lobby is as the path needs it.
    let settleLobby;
    const isLobbySettled = new Promise((resolve) => (settleLobby = resolve));
    await page.route(`**${pathOf(roomRoutes.load, { params: { username: ROOM } })}*`, (held) =>
      isLobbySettled.then(() => held.continue()),
    );
    async function joinLobby() {
      await lobby.pass(socketEvents.version);
      await lobby.pass(socketEvents.authorized);
      // The frames reach the page in order with this.
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    const questions = () => lobby.said(lobbyRequests.discover).length;

    return {
      take: {
        ...take,
        async 'identity.changed'() {
          await visit(`/${ROOM}`);
          if (!lacksLobby(world.steps[1])) await joinLobby();
          settleLobby();
        },
        lobbyWait: joinLobby,
        async discover(step) {
          if (lacksLobby(step)) return;
          if (step.kind === 'success') return lobby.pass(lobbyEvents.discovered);
          await expect.poll(questions).toBeGreaterThan(0);
          const refusal = {
            ...step.event.error.toJSON(),
            event: lobbyRequests.discover.name,
            room: ROOM,
          };
          await lobby.forge(socketEvents.refused, refusal);
        },
        async 'socket.send'() {
          await page.getByLabel('Chat message', { exact: true }).fill(LINE);
          await page.keyboard.press('Enter');
        },
      },

      async check(now) {
        const { shows, count, context } = now;
        await expect.poll(questions).toBe(count('discover') - (lacksLobby(world.steps[1]) ? 1 : 0));
        await checkTraffic(now);
        // The notice takes a few seconds to come, so the first attempt to join says nothing of it.
        const notice = page.getByText('Reconnecting… Your messages');
        if (shows('joined') || context.denial) await expect(notice).toBeHidden();
        else if (context.drops > 0) await expect(notice).toBeVisible();
        await expect
          .poll(() => wire.said({ name: 'v3.chat.message' }).map(({ message }) => message))
          .toEqual(Array(count('socket.send')).fill(LINE));
      },
    };
  },
} satisfies Driver;

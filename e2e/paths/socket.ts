import { expect, type Page } from '@playwright/test';
import { BACKOFF_MS } from '#machines/realtime/socket.ts';
import type { Seen } from '#machines/testing/chart.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { holdCalls } from './calls.ts';
import type { Driver, Run, World } from './driver.ts';
import { tapWire } from './wire.ts';

/** What the drivers of the lobby's and the room's sockets share. */

/** The state, under `open`, in which each of these can happen. */
const MOMENTS = {
  'socket.greeted': 'connecting',
  'socket.authorized': 'sent',
  'socket.ponged': 'joined.pinged',
  'socket.caughtUp': 'joined',
  'socket.send': 'joined',
  // It comes in the greeting's frame, which would be a second step while still connecting.
  'server.upgraded': 'joined',
};

/** `open` is the path of the chart's state of that name. */
export const allowsSocketStep =
  (open: string): Driver['allows'] =>
  ({ name, kind }, { step, is, runs, count }) => {
    // The page says who is here as soon as it has loaded.
    if (step === 'start') return name === 'identity.changed';
    if (name === 'identity.changed') return false;
    if (count('socket.send') > 0 || step.startsWith('socket.caughtUp')) return false;
    if (name === 'renewToken') return kind !== 'failure';
    if (MOMENTS[name]) return is(`${open}.${MOMENTS[name]}`);
    return kind !== 'event' || name.startsWith('network.') || runs('wire');
  };

export async function driveSocket(
  page: Page,
  { timers, steps: [first] }: World,
  isOurs: (url: URL) => boolean,
) {
  const { firstFrom, firstTo } = BACKOFF_MS;
  await page.addInitScript(
    (draw) => {
      // Rounding takes the noise off the first backoff, and ids made from it still differ.
      const random = Math.random;
      Math.random = () => draw * 0.999 + random() / 1e4;
    },
    (first.event.firstBackoffMs - firstFrom) / (firstTo - firstFrom),
  );
  const wire = await tapWire(page, isOurs);
  const tell = (type) => page.evaluate((type) => dispatchEvent(new Event(type)), type);
  let identities;

  const take: Run['take'] = {
    'network.lost': () => tell('offline'),
    'network.restored': () => tell('online'),
    'socket.greeted': () => wire.pass(socketEvents.version),
    'socket.authorized': () => wire.pass(socketEvents.authorized),
    'socket.caughtUp': () => wire.pass(socketEvents.caughtUp),
    'socket.ponged': () => wire.pass(socketEvents.pong),
    'socket.closed': () => wire.cut(),
    'socket.received': ({ event }) => wire.forge({ name: 'v3.unheard_of' }, event.payload),
    'socket.refused': ({ event: { code } }) =>
      wire.forge(socketEvents.authorizeFailed, { success: false, errorType: code, error: code }),
    // Both the renewal and the call behind it have a limit.
    renewToken: (step) =>
      step.kind === 'success' ? identities.answer(step) : timers.runOutCall(2),
  };

  return {
    wire,
    take,
    /** Opens a page, and from then on holds its calls for the identity. */
    async visit(address: string) {
      await page.goto(address);
      await expect(page.getByRole('button', { name: 'Account menu' })).toBeVisible();
      identities = await holdCalls(page, timers, accountRoutes.current);
    },
    checkTraffic: ({ runs, count, all }: Seen) =>
      expect
        .poll(() => ({
          ...wire.counts(),
          asGuest: wire.said(socketRequests.authorize).map(({ token }) => token === null),
          pings: wire.said(socketRequests.ping).length,
          identities: identities.requests().length,
        }))
        .toEqual({
          opened: count('wire'),
          open: runs('wire') ? 1 : 0,
          asGuest: all('socket.authorize').map(({ asGuest }) => asGuest),
          pings: count('socket.ping'),
          identities: count('renewToken') + count('reloadState'),
        }),
  };
}

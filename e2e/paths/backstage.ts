import { expect, type Page } from '@playwright/test';
import type { Seen } from '#machines/testing/chart.ts';
import type { Step } from '#machines/testing/steps.ts';
import { Refusal } from '#protocol/refusal.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import type { Route } from '#protocol/route.ts';
import { limitedRoutes, privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { NO_STANDING } from '#protocol/shows/rules.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs, type Obs } from '#server/testing/obs.ts';
import { holdCalls } from './calls.ts';
import type { World } from './driver.ts';

export const VIEWER = 'velvet_fox';
export const [MODEL, MODEL_NAME] = ['rowan_ash', 'Rowan Ash'];
/** Sells the viewer a ticket and calls it off again, which takes tokens away and gives them back. */
const CASHIER = 'kiki_tropicale';

export const TICKETS = {
  ...{ ticket_price: 50, recording_price: 20, limited_message: 'Encore' },
  ...{ minutes: 10, refund_joined_minute_before_end: 0 },
};

let encoder: Obs | undefined;

/** The people behind a show: its model, and the viewer in another tab. The room starts on standby. */
export async function openBackstage({ site, openAs, timers, input }: World) {
  const [model, otherTab, cashier] = await Promise.all(
    [MODEL, VIEWER, CASHIER].map((name) => site.client(name)),
  );
  const room = { params: { username: MODEL }, body: {} };
  const record = () => otherTab.call(roomRoutes.load, { params: room.params, query: {} });
  const untilStatus = (status: string) =>
    expect.poll(async () => (await record()).chat.status).toBe(status);
  const refill = () => cashier.call(limitedRoutes.end, {});

  await encoder?.stop();
  await model.call(privateRoutes.end, room);
  await model.call(limitedRoutes.end, {});
  await model.call(broadcastRoutes.backToPublic, {});
  await refill();
  await model.call(showRoutes.setStandby, {
    body: { standby_enabled: true, standby_notifications_enabled: false },
  });
  await untilStatus('standby');

  const page: Page = await openAs(input.isGuest ? undefined : VIEWER);
  page.on('close', () => void encoder?.stop());

  return {
    ...{ page, model, otherTab, room, record, untilStatus, refill },
    async visit() {
      await page.goto(`/${MODEL}`);
      await expect(page.getByRole('heading', { name: MODEL_NAME, level: 1 })).toBeVisible();
      await expect.poll(async () => (await record()).chatUserCount).toBeGreaterThan(0);
    },
    async goLive() {
      const { obs } = await model.call(broadcastRoutes.settings, {});
      encoder = startObs({ ...obs, audio: false });
      await expect
        .poll(async () => (await model.call(broadcastRoutes.state, {})).broadcast.video_status)
        .toBe('online');
    },
    /** Leaves the viewer so many tokens. */
    async drainTo(tokens: number) {
      const ticket_price = (await otherTab.identity()).tokens - tokens;
      await cashier.call(limitedRoutes.open, { body: { ...TICKETS, ticket_price } });
      await otherTab.call(limitedRoutes.ticket, { params: { username: CASHIER }, body: {} });
    },
    /**
     * Holds a call whose effect the socket also reports. The page hears the answer first, and only
     * then does its request reach the server, so that the path decides the order of the two.
     */
    async hold(route: Route) {
      const calls = await holdCalls(page, timers, route, room.params);
      return async (step: Step, untilHeard: () => Promise<unknown>) => {
        const held = await calls.next();
        const { error } = step.event;
        if (error instanceof Refusal)
          return held.fulfill({ status: error.httpStatus, json: error });
        if (step.kind !== 'success') return held.abort();
        const json = { status: 1, standing: NO_STANDING, message: '', cost_per_minute: 1 };
        await held.fulfill({ json });
        await untilHeard();
        const request = held.request();
        const idempotencyKey = request.headers()['idempotency-key'];
        await otherTab.call(route, { ...room, body: request.postDataJSON() ?? {}, idempotencyKey });
      };
    },
  };
}

/** A guest can only press the button, once. No path waits out the limit on a call. */
export function isOutOfReach({ kind, name }: Step, { context, count }: Seen, opener: string) {
  return kind === 'timeout' || (context.isGuest && (name !== opener || count('askToLogIn') > 0));
}

export const expectLoginPrompt = (page: Page) =>
  expect(page.getByRole('dialog').getByRole('button', { name: 'Log in' })).toBeVisible();

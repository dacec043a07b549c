import type { RoomApp } from '#protocol/apps/app.ts';
import { APPS } from '#protocol/apps/list.ts';
import { appRoutes } from '#protocol/apps/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { toyEvents, toyRequests } from '#protocol/toys/events.ts';
import { SIMULATED_DEVICE, type Device } from '#protocol/toys/records.ts';
import { codeOf, to } from './shows.ts';
import type { TestSite, TestUser } from './site.ts';
import { joinRoom, type TestSocket } from './socket.ts';

/** Starts an app on its example settings. */
export function start(model: TestUser, slug: string, change = {}): Promise<unknown> {
  const { id, example } = APPS.find((app) => app.slug === slug) as RoomApp<object>;
  return model.call(appRoutes.start, {
    params: { id },
    body: { settings: { ...example, ...change } },
  });
}

export async function firstOption(model: TestUser): Promise<string | undefined> {
  const { tip_panel } = await model.call(appRoutes.panels, { params: to(model).params });
  return tip_panel?.radio_options[0]?.value;
}

/** `ok`, or the code of the refusal. */
export const tip = (
  member: TestUser,
  model: TestUser,
  amount: number,
  app_data?: string | Record<string, number>,
  idempotencyKey?: string,
): Promise<string> =>
  codeOf(
    member.call(tipRoutes.send, {
      params: { recipient: model.user.username },
      body: { amount, app_data },
      idempotencyKey,
    }),
  );

export interface TestConsole extends TestSocket {
  /** Sends a heartbeat, and gives the link in its answer. */
  beat: (change?: { device?: Device | null; isStopped?: boolean }) => Promise<string | null>;
}

/** A model's console, which has sent one heartbeat for the simulator. */
export async function plugIn(site: TestSite, model: TestUser): Promise<TestConsole> {
  const socket = await joinRoom(site, model, model.user.username);
  const beat: TestConsole['beat'] = async (change) => {
    socket.send(toyRequests.heartbeat, { device: SIMULATED_DEVICE, isStopped: false, ...change });
    return (await socket.next(toyEvents.heard)).link;
  };
  await beat();
  return { ...socket, beat };
}

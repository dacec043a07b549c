import { onTestFinished } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import type { Battle } from '#protocol/versus/records.ts';
import { versusRoutes } from '#protocol/versus/routes.ts';
import type { NewUser } from '../account/index.ts';
import type { SiteClient } from '../platform/client.ts';
import { liveModel } from './shows.ts';
import type { TestSite, TestUser } from './site.ts';

export type Rival = Awaited<ReturnType<typeof liveModel>>;
type Named = Pick<TestUser, 'user'>;

/** A model who has switched versus on, and is live for the length of the test. */
export async function rival(site: TestSite, fields?: Partial<NewUser>): Promise<Rival> {
  const model = await liveModel(site, {}, fields);
  await model.call(accountRoutes.saveSettings, { body: { versus_enabled: '1' } });
  onTestFinished(async () => void (await model.source.end('stopped').catch(() => {})));
  return model;
}

export const invite = async (host: SiteClient, { user: { username } }: Named): Promise<number> =>
  (await host.call(versusRoutes.invite, { body: { username } })).id;

export const battleOf = async (
  viewer: SiteClient,
  { user: { username } }: Named,
): Promise<Battle | null> =>
  (await viewer.call(versusRoutes.battle, { params: { username } })).battle;

export const tip = (
  member: SiteClient,
  { user }: Named,
  amount: number,
  idempotencyKey?: string,
): Promise<unknown> =>
  member.call(tipRoutes.send, {
    params: { recipient: user.username },
    body: { amount },
    idempotencyKey,
  });

/** Moves the clock in steps so short that no broadcast loses its lease. */
export async function pass(site: TestSite, seconds: number): Promise<void> {
  for (let left = seconds; left > 0; left -= 5) await site.advance(Math.min(left, 5) * 1000);
}

/** Real time runs too, so a fixed wait could overshoot a short phase. */
export async function passUntil(
  site: TestSite,
  model: TestUser,
  phase: Battle['phase'],
): Promise<void> {
  for (let left = 100; left > 0; left--) {
    if ((await battleOf(model, model))?.phase === phase) return;
    await pass(site, 5);
  }
  throw new Error(`The battle did not reach the phase ${phase}.`);
}

export async function startRound(site: TestSite, host: TestUser, guest: TestUser): Promise<void> {
  const id = await invite(host, guest);
  await guest.call(versusRoutes.answer, { body: { id, isAccepted: true } });
  await passUntil(site, host, 'round');
}

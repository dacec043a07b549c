import { expect } from 'vitest';
import { roomRoutes, type RoomRecord } from '#protocol/room/routes.ts';
import type { ShowPrices } from '#protocol/shows/prices.ts';
import type { Receipt } from '#protocol/shows/records.ts';
import { showRoutes } from '#protocol/shows/routes.ts';
import { verifyLedger } from '../ledger/index.ts';
import type { NewUser } from '../account/index.ts';
import type { SiteClient } from '../platform/client.ts';
import type { TestSite, TestUser } from './site.ts';

/** A call to a model's room. */
export const to = <Body extends object>({ user }: Pick<TestUser, 'user'>, body = {} as Body) => ({
  params: { username: user.username },
  body,
});

/** `ok`, or the code of the refusal. */
export const codeOf = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'ok',
    (refusal: { code: string }) => refusal.code,
  );

export const tokensOf = async (client: SiteClient): Promise<number> =>
  (await client.identity()).tokens;

export const roomOf = (client: SiteClient, model: Pick<TestUser, 'user'>): Promise<RoomRecord> =>
  client.call(roomRoutes.load, { params: to(model).params, query: {} });

/** Waits for the member's latest receipt. */
export async function receiptOf(member: SiteClient, count = 1): Promise<Receipt | undefined> {
  const read = async () => (await member.call(showRoutes.receipts, { query: {} })).receipts;
  await expect.poll(read).toHaveLength(count);
  return (await read())[0];
}

/** A model who is live from a source without media. */
export async function liveModel(
  site: TestSite,
  prices: Partial<ShowPrices> = {},
  fields?: Partial<NewUser>,
) {
  const model = await site.model(fields);
  await model.call(showRoutes.setPrices, { body: prices });
  return { ...model, source: await site.stream.synthetic.goLive(model.user.id) };
}

/** Reports video as sent to some viewers, in pieces as short as the media server's would be. */
export async function deliver(
  { stream }: TestSite,
  model: TestUser,
  viewers: TestUser[],
  seconds: number,
): Promise<void> {
  const about = { modelId: model.user.id, show: { kind: 'private', id: 0 } } as const;
  for (let left = seconds; left > 0; left -= 2) {
    const ms = Math.min(left, 2) * 1000;
    await stream.synthetic.reportFlow(
      viewers.map(({ user }) => ({ ...about, userId: user.id, ms })),
    );
  }
}

/** The ledger adds up, and nothing that was set aside for these members is still held. */
export async function expectSettled(
  { platform: { db } }: TestSite,
  ...members: TestUser[]
): Promise<void> {
  expect((await verifyLedger(db)).problems).toEqual([]);
  const open = await db.root
    .selectFrom('ledger_accounts')
    .select('id')
    .where('kind', '=', 'hold')
    .where(
      'owner_id',
      'in',
      members.map(({ user }) => user.id),
    )
    .where('version', '>', 0)
    .where('is_closed', '=', false)
    .execute();
  expect(open).toEqual([]);
}

export async function makeLegend(
  { platform }: TestSite,
  member: TestUser,
  model: TestUser,
): Promise<void> {
  await platform.db.root
    .insertInto('fan_memberships')
    .values({
      ...{ member_id: member.user.id, model_id: model.user.id, level: 'legend', is_listed: false },
      ...{ state: 'active', context: '{}', joined_at: platform.clock.date() },
    } as never)
    .execute();
}

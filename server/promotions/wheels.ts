import { sql } from 'kysely';
import { isEarner } from '#protocol/billing/rules.ts';
import {
  promotionEvents,
  promotionRefusals,
  promotionRoutes,
  type Prize,
  type Spin,
  type WheelName,
} from '#protocol/promotions/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import { channels } from '#server/platform/outbox.ts';
import { admit, mustAfford, type Parts } from './parts.ts';

const WINS_LISTED = 20;

export const prizesOf = async (db: Reader, name: WheelName): Promise<Prize[]> =>
  (
    await db
      .selectFrom('wheels')
      .select('prizes')
      .where('name', '=', name)
      .executeTakeFirstOrThrow()
  ).prizes;

async function promoSpinsOf(db: Reader, userId: number): Promise<number> {
  const { rows } = await sql<{ spins: number }>`
    select (select coalesce(sum(spins), 0) from promo_redemptions where user_id = ${userId})
      - (select count(*) from wheel_spins where user_id = ${userId} and wheel = 'promo') as spins`.execute(
    db,
  );
  return rows[0]?.spins ?? 0;
}

export async function announceSpins({ platform }: Parts, tx: Tx, userId: number): Promise<void> {
  platform.outbox.publish(tx, channels.user(userId), promotionEvents.spins, {
    count: await promoSpinsOf(tx, userId),
  });
}

/** The prize on which a draw below the sum of the weights falls. */
function indexOf(prizes: Prize[], draw: number): number {
  let sum = 0;
  return prizes.findIndex(({ weight }) => draw < (sum += weight));
}

export function serveWheels(parts: Parts, vaultDays: number): void {
  const { platform, account, billing } = parts;
  const { db, clock, random } = platform;

  const winsOf = (reader: Reader, userId: number, wheel: WheelName, limit: number) =>
    reader
      .selectFrom('wheel_spins')
      .select(['id', 'tokens', 'created_at'])
      .where('user_id', '=', userId)
      .where('wheel', '=', wheel)
      .orderBy('id', 'desc')
      .limit(limit)
      .execute();

  async function standingAt(reader: Reader, userId: number, wheel: WheelName) {
    const prizes = await prizesOf(reader, wheel);
    if (wheel === 'promo')
      return { prizes, spins: await promoSpinsOf(reader, userId), next_at: null };
    if (prizes.length === 0) return { prizes, spins: 0, next_at: null };
    const [last] = await winsOf(reader, userId, wheel, 1);
    const next = last ? last.created_at.getTime() + vaultDays * DAY : 0;
    return next <= clock.now()
      ? { prizes, spins: 1, next_at: null }
      : { prizes, spins: 0, next_at: new Date(next).toISOString() };
  }

  async function spin(tx: Tx, userId: number, wheel: WheelName): Promise<Spin> {
    await admit(parts, tx, userId);
    const { prizes, spins } = await standingAt(tx, userId, wheel);
    if (spins <= 0) throw promotionRefusals.no_spins();
    if (prizes.length === 0) throw promotionRefusals.promotion_over();
    // The odds are true only while every prize could be paid.
    await mustAfford(parts, tx, Math.max(...prizes.map(({ tokens }) => tokens)));

    const index = indexOf(
      prizes,
      random.below(prizes.reduce((sum, { weight }) => sum + weight, 0)),
    );
    const tokens = prizes[index]?.tokens ?? 0;
    await tx
      .insertInto('wheel_spins')
      .values({ user_id: userId, wheel, tokens, created_at: clock.date() })
      .execute();
    const on_hold =
      tokens > 0 &&
      !(await billing.gifts.give(tx, { userId, tokens, type: 'wheel', memo: `${wheel} wheel` }));
    if (wheel === 'promo') await announceSpins(parts, tx, userId);
    return { ...OK, index, tokens, on_hold, spins: spins - 1 };
  }

  account.extendIdentity(async (reader, { user }) =>
    user && !isEarner(user)
      ? { user: { vault_wheel: { spins: (await standingAt(reader, user.id, 'vault')).spins } } }
      : {},
  );

  account.router.handle(promotionRoutes.spins, async ({ visitor }) => {
    const spins = await promoSpinsOf(db.root, visitor.user.id);
    return { ...OK, spins, count: spins };
  });

  account.router.handle(promotionRoutes.wheel, async ({ visitor: { user }, params: { wheel } }) => {
    const wins = await winsOf(db.root, user.id, wheel, WINS_LISTED);
    return {
      ...OK,
      ...(await standingAt(db.root, user.id, wheel)),
      wins: wins.map((win) => ({ ...win, created_at: win.created_at.toISOString() })),
    };
  });

  account.router.handle(promotionRoutes.spin, ({ visitor: { user }, params, idempotencyKey }) => {
    const attempt = {
      route: promotionRoutes.spin,
      now: clock.date(),
      userId: user.id,
      idempotencyKey,
      parameters: params,
    };
    return db.transaction((tx) => answerOnce(tx, attempt, () => spin(tx, user.id, params.wheel)));
  });
}

import { sql } from 'kysely';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import { fanclubRefusals } from '#protocol/fanclubs/refusals.ts';
import type { ClubSettings } from '#protocol/fanclubs/routes.ts';
import { FAN_LEVELS, type FanLevel } from '#protocol/fanclubs/rules.ts';
import type { User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { fanIdsOf } from './levels.ts';
import type { FanclubParts } from './parts.ts';

/** What a model who has never opened a club is offered. */
const UNOPENED: ClubSettings = {
  enabled: false,
  description: '',
  prices: { supporter: 50, insider: 120, legend: 300 },
  showsFans: false,
};

export async function readClub(db: Reader, modelId: number): Promise<ClubSettings> {
  const club = await db
    .selectFrom('fan_clubs')
    .select(['is_open as enabled', 'description', 'prices', 'shows_fans as showsFans'])
    .where('model_id', '=', modelId)
    .executeTakeFirst();
  return club ?? UNOPENED;
}

/** Sends an event to the lobby sockets of a club's fans. */
export async function tellFans<E extends SocketEvent>(
  { outbox }: Platform,
  tx: Tx,
  { modelId, levels = FAN_LEVELS }: { modelId: number; levels?: readonly FanLevel[] },
  event: E,
  payload: PayloadOf<E>,
): Promise<void> {
  for (const id of await fanIdsOf(tx, modelId, levels))
    outbox.publish(tx, channels.user(id), event, payload);
}

export async function saveClub(
  { platform, room, moderation }: FanclubParts,
  tx: Tx,
  model: User,
  club: ClubSettings,
): Promise<void> {
  const { supporter, insider, legend } = club.prices;
  if (supporter >= insider || insider >= legend)
    throw fanclubRefusals.fanclub_prices_order({ field: 'prices' });
  await moderation.screenText(tx, { description: club.description });
  const row = {
    is_open: club.enabled,
    description: club.description,
    prices: JSON.stringify(club.prices),
    shows_fans: club.showsFans,
  };
  await tx
    .insertInto('fan_clubs')
    .values({ model_id: model.id, ...row })
    .onConflict((conflict) => conflict.column('model_id').doUpdateSet(row))
    .execute();
  await room.settingsChanged(tx, model);
  await tellFans(platform, tx, { modelId: model.id }, fanclubEvents.logo, {
    modelUsername: model.username,
  });
}

export async function countFans(db: Reader, modelId: number): Promise<number> {
  const { count } = await db
    .selectFrom('fan_memberships')
    .select(sql<number>`count(*)`.as('count'))
    .where('model_id', '=', modelId)
    .where('level', 'is not', null)
    .executeTakeFirstOrThrow();
  return count;
}

import { sql, type RawBuilder } from 'kysely';
import { OK } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { showRoutes, type RatingMode } from '#protocol/shows/routes.ts';
import { RATING_TOKENS } from '#protocol/shows/rules.ts';
import { isSiteModerator } from '#server/account/index.ts';
import { DAY, HOUR, SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { ShowParts } from './parts.ts';

const SEAT_KINDS = { private: 'private', limited: 'ticket' } as const;

/** The share of thumbs up in percent, for a query on the table `users`. Null until someone rates. */
export const ratingSql = (mode: RatingMode): RawBuilder<number | null> => sql`(
  select round(100.0 * ups / votes)::int from rating_totals
  where rating_totals.model_id = users.id and mode = ${sql.lit(mode)})`;

export function serveRatings({
  platform,
  account,
  access,
  ledger,
  stream,
  room,
  tips,
}: ShowParts): void {
  const { db, clock } = platform;
  const today = (): string => clock.date().toISOString().slice(0, 10);

  const recentSeats = (reader: Reader, modelId: number, userId: number) =>
    reader
      .selectFrom('seats')
      .select(['show_id', 'kind', 'tokens'])
      .where('user_id', '=', userId)
      .where('model_id', '=', modelId)
      .where('ended_at', '>', clock.date(-DAY))
      .orderBy('id', 'desc')
      .execute();

  const spendOf = async (reader: Reader, modelId: number, userId: number): Promise<number> =>
    (await recentSeats(reader, modelId, userId)).reduce(
      (sum, { tokens }) => sum + tokens,
      await tips.recentOf(reader, modelId, userId),
    );

  stream.onStatusChange(async (tx, model, { status }) => {
    const now = clock.date();
    await sql`
      insert into airtime values (${model.id}, 0, ${status === 'online' ? now : null})
      on conflict (model_id) do update set live_since = excluded.live_since, seconds = airtime.seconds
        + coalesce(extract(epoch from ${now}::timestamptz - airtime.live_since), 0)`.execute(tx);
  });

  async function hourlyEarnings(reader: Reader, modelId: number): Promise<number | null> {
    const row = await reader
      .selectFrom('airtime')
      .selectAll()
      .where('model_id', '=', modelId)
      .executeTakeFirst();
    const ms =
      (row?.seconds ?? 0) * SECOND + clock.now() - (row?.live_since?.getTime() ?? clock.now());
    if (ms < HOUR) return null;
    return Math.round(((await ledger.earningsOf(reader, modelId)).total * HOUR) / ms);
  }

  room.extendRecord(async (reader, { user }, model) => {
    const scores = await reader
      .selectFrom('users')
      .select([
        ratingSql('user').as('user'),
        ratingSql('private').as('private'),
        ratingSql('limited').as('ticketShow'),
      ])
      .where('id', '=', model.id)
      .executeTakeFirstOrThrow();
    if (!user) return { user: { ratings: scores } };
    const given = await reader
      .selectFrom('ratings')
      .select('is_up')
      .where((row) =>
        row.and({ model_id: model.id, user_id: user.id, mode: 'user', occasion: today() }),
      )
      .executeTakeFirst();
    // Earnings are private.
    const seesEarnings = user.id === model.id || isSiteModerator(user);
    const avgTokenPerStreamingHour = seesEarnings ? await hourlyEarnings(reader, model.id) : null;
    return {
      user: { ratings: { ...scores, avgTokenPerStreamingHour } },
      authUser: {
        rateToday: given ? (given.is_up ? 'RATE_UP' : 'RATE_DOWN') : 'RATE_NO',
        recentSpend: await spendOf(reader, model.id, user.id),
      },
    };
  });

  account.router.handle(showRoutes.rate, async ({ visitor, params, body }) => {
    const { user } = visitor;
    const { mode = 'user' } = body;
    const model = await access.requireRoom(db.root, visitor, params.username, 'tip');
    if (model.id === user.id) throw showRefusals.own_room();
    const seats = await recentSeats(db.root, model.id, user.id);
    const occasion =
      mode === 'user' ? today() : seats.find(({ kind }) => kind === SEAT_KINDS[mode])?.show_id;
    if (!occasion) throw showRefusals.nothing_to_rate();
    if ((await spendOf(db.root, model.id, user.id)) < RATING_TOKENS)
      throw showRefusals.rating_needs_tokens();

    const { rows } = await sql`
      with given as (
        insert into ratings
        values (${model.id}, ${user.id}, ${mode}, ${String(occasion)}, ${body.rating === 'RATE_UP'})
        on conflict do nothing returning *
      )
      insert into rating_totals select model_id, mode, is_up::int, 1 from given
      on conflict (model_id, mode) do update
        set ups = rating_totals.ups + excluded.ups, votes = rating_totals.votes + 1
      returning 1`.execute(db.root);
    if (rows.length === 0) throw showRefusals.already_rated();
    return OK;
  });
}

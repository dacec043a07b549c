import { sql } from 'kysely';
import { owedAfter } from '#machines/shows/meter.machine.ts';
import { OK } from '#protocol/schemas.ts';
import type { Ending, Receipt, ShowSummary } from '#protocol/shows/records.ts';
import { HISTORY_PAGE_SIZE, showRoutes } from '#protocol/shows/routes.ts';
import { TICK_SECONDS } from '#protocol/shows/ticks.ts';
import { MILLIONTHS } from '#server/ledger/index.ts';
import type { Clock } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Meter } from './meter/index.ts';
import type { ShowParts } from './parts.ts';
import { openSeats, openShows } from './rows.ts';
import type { Seat } from './tables.ts';

type Names = Pick<Receipt, 'broadcaster' | 'username'>;

const receiptOf = (seat: Seat, { broadcaster, username }: Names): Receipt => ({
  ...{ id: seat.id, kind: seat.kind, broadcaster, username },
  ...{ seconds: seat.seconds, tokens: seat.tokens, fee: seat.fee },
  startedAt: seat.created_at.toISOString(),
  reason: seat.reason as Ending,
  refundedTokens: seat.refunded_tokens,
  refundedSeconds: seat.refunded_seconds,
});

/** Closes the seat of a meter that has ended. */
export async function closeSeat(
  tx: Tx,
  clock: Clock,
  meter: Meter,
  names: Names,
): Promise<Receipt> {
  const { context, tokens, earned, delivered_ms } = meter;
  const { fee, ticks, prepaidTicks, hold, hasOpenHold } = context;
  const seat = await tx
    .updateTable('seats')
    .set({
      ...{ ended_at: clock.date(), reason: meter.ended_because, tokens, earned },
      seconds: Math.round(delivered_ms / 1000),
      fee: Math.min(fee, tokens),
      refunded_tokens: hasOpenHold ? owedAfter(context, hold.lastTick) - tokens : 0,
      refunded_seconds: Math.max(0, prepaidTicks - ticks) * TICK_SECONDS,
    })
    .where('meter_id', '=', meter.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  return receiptOf(seat, names);
}

const offsetOf = ({ page = 1 }: { page?: number }): number => (page - 1) * HISTORY_PAGE_SIZE;

export function serveReceipts({ platform: { db }, account: { router } }: ShowParts): void {
  const total = sql<number>`count(*) over ()`.as('total');

  router.handle(showRoutes.receipts, async ({ visitor: { user }, query }) => {
    const seats = await db.root
      .selectFrom('seats')
      .innerJoin('users', 'users.id', 'seats.model_id')
      .selectAll('seats')
      .select(['users.username as broadcaster', total])
      .where('user_id', '=', user.id)
      .where('ended_at', 'is not', null)
      .orderBy('seats.id', 'desc')
      .limit(HISTORY_PAGE_SIZE)
      .offset(offsetOf(query))
      .execute();
    const receipts = seats.map((seat) => receiptOf(seat, { ...seat, username: user.username }));
    return { ...OK, receipts, total: seats[0]?.total ?? 0 };
  });

  router.handle(showRoutes.history, async ({ visitor: { user }, query }) => {
    type Row = Omit<ShowSummary, 'startedAt'> & { at: Date; total: number };
    const { rows } = await sql<Row>`
      select show.*, sums.* from (
        select id, kind, coalesce(started_at, created_at) as at, ${total} from shows
        where model_id = ${user.id} and not is_open
          and exists (select from seats where show_id = shows.id)
        order by id desc limit ${HISTORY_PAGE_SIZE} offset ${offsetOf(query)}
      ) show, lateral (
        select max(seconds) as seconds, sum(tokens) as tokens, sum(earned)::bigint as earned,
          count(distinct user_id) filter (where kind <> 'private') as audience,
          min(username) filter (where kind = 'private') as username,
          (array_agg(reason order by kind <> 'private', reason in ('removed', 'joined_late')))[1] as reason
        from seats join users on users.id = user_id where show_id = show.id
      ) sums order by id desc`.execute(db.root);
    const shows = rows.map(({ at, earned, ...row }) => ({
      ...{ ...row, earned: earned / MILLIONTHS, startedAt: at.toISOString() },
    }));
    return { ...OK, shows, total: rows[0]?.total ?? 0 };
  });

  router.handle(showRoutes.audience, async ({ visitor: { user } }) => {
    const seats = await openSeats(db.root, user.id)
      .clearSelect()
      .innerJoin('users', 'users.id', 'seats.user_id')
      .select(['kind', 'username'])
      .orderBy('seats.id')
      .execute();
    const { limited } = await openShows(db.root, user.id);
    return { ...OK, seats, seconds: Math.floor((limited?.context.deliveredMs ?? 0) / 1000) };
  });
}

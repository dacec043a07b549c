import { sql } from 'kysely';
import { phrase } from '#protocol/phrase.ts';
import type { TicketOutcome } from '#protocol/shows/records.ts';
import type { User } from '#server/account/index.ts';
import { spendRefusal, type Move } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { ShowParts } from './parts.ts';
import { spendPasses } from './passes.ts';
import type { Seat, Show } from './tables.ts';

const REFUNDED_BECAUSE = {
  never_started: (name: string) =>
    phrase`Your ticket was refunded, as ${name}’s show did not start.`,
  cut_short: (name: string) =>
    phrase`Your ticket was refunded, as ${name}’s show ended before half its advertised time.`,
  joined_late: (name: string) =>
    phrase`Your ticket was refunded, as ${name}’s show ended soon after you joined.`,
  removed: (name: string) => phrase`Your ticket was refunded, as ${name}’s show is closed to you.`,
};

type Item = 'ticket' | 'recording';

const about = (seat: Seat, item: Item) => ({
  ...{ userId: seat.user_id, type: item },
  ...{ hold: `${item} ${seat.id}`, memo: `show ${seat.show_id}` },
});

export async function holdFor(
  { ledger }: ShowParts,
  tx: Tx,
  seat: Seat,
  { item, tokens }: { item: Item; tokens: number },
): Promise<void> {
  const [outcome] = await ledger.post(tx, [{ ...about(seat, item), kind: 'hold', tokens }]);
  if (outcome?.ok === false) throw spendRefusal(outcome.refusal);
}

interface Settlement {
  seat: Seat;
  item: Item;
  tokens: number;
  isCharged: boolean;
}

/** Closes many holds at once, and adds what came of each to its receipt. */
async function settle({ ledger }: ShowParts, tx: Tx, settlements: Settlement[]): Promise<void> {
  const moves = settlements.flatMap(({ seat, item, tokens, isCharged }): Move[] => {
    const release: Move = { ...about(seat, item), kind: 'release' };
    const shares = ledger.sharesOf(item, seat.model_id);
    return isCharged ? [{ ...release, kind: 'capture', tokens, shares }, release] : [release];
  });
  const outcomes = await ledger.post(tx, moves);
  const earnings = new Map<string, number>();
  for (const [index, outcome] of outcomes.entries()) {
    const move = moves[index];
    if (!outcome.ok) throw new Error(`A ticket met ${outcome.refusal} on settling.`);
    if (move?.kind === 'capture') earnings.set(move.hold, outcome.earned);
  }
  const rows = settlements.map(({ seat, item, tokens, isCharged }) => ({
    id: seat.id,
    tokens: isCharged ? tokens : 0,
    fee: isCharged && item === 'recording' ? tokens : 0,
    refunded_tokens: isCharged ? 0 : tokens,
    recording_held: item === 'recording' ? tokens : 0,
    earned: earnings.get(about(seat, item).hold) ?? 0,
  }));
  await sql`
    update seats set tokens = seats.tokens + sums.tokens, fee = seats.fee + sums.fee,
      refunded_tokens = seats.refunded_tokens + sums.refunded, earned = seats.earned + sums.earned,
      recording_held = seats.recording_held - sums.freed
    from (
      select id, sum(tokens) as tokens, sum(fee) as fee, sum(refunded_tokens) as refunded,
        sum(recording_held) as freed, sum(earned) as earned
      from jsonb_populate_recordset(null::seats, ${JSON.stringify(rows)}::jsonb) group by id
    ) sums where seats.id = sums.id`.execute(tx);
}

const recordingsOf = (seats: Seat[], isCharged: boolean): Settlement[] =>
  seats
    .filter((seat) => seat.recording_held > 0)
    .map((seat) => ({ seat, item: 'recording', tokens: seat.recording_held, isCharged }));

/** A refunded ticket takes its recording with it. A paid one's stays held until it is made. */
export async function closeTickets(
  parts: ShowParts,
  tx: Tx,
  { model, show, seats }: { model: User; show: Show<'limited'>; seats: Seat[] },
  outcome: TicketOutcome,
): Promise<void> {
  if (seats.length === 0) return;
  const { terms, deliveredMs } = show.context;
  const isCharged = outcome === 'delivered';
  const now = parts.platform.clock.date();
  const bought = seats.filter(({ is_pass }) => !is_pass);
  const guestIds = seats.filter(({ is_pass }) => is_pass).map(({ user_id }) => user_id);
  if (isCharged) await spendPasses(tx, model.id, guestIds);
  await settle(parts, tx, [
    ...bought.map(
      (seat) => ({ seat, item: 'ticket', tokens: terms.ticket_price, isCharged }) as const,
    ),
    ...(isCharged ? [] : recordingsOf(seats, false)),
  ]);
  await sql`
    update seats set ended_at = ${now}, reason = ${outcome}, seconds = least(
      ${Math.round(deliveredMs / 1000)}, extract(epoch from ${now}::timestamptz - created_at))
    where id = any(${seats.map(({ id }) => id)}::bigint[])`.execute(tx);
  if (isCharged) return;
  const userIds = bought.map(({ user_id }) => user_id);
  const text = REFUNDED_BECAUSE[outcome](model.display_name);
  await parts.notifications.send(tx, userIds, { kind: 'money', text, path: '/account/shows' });
}

export async function closeRecordings(
  parts: ShowParts,
  tx: Tx,
  showId: number,
  isCharged: boolean,
): Promise<void> {
  const seats = await tx.selectFrom('seats').selectAll().where('show_id', '=', showId).execute();
  await settle(parts, tx, recordingsOf(seats, isCharged));
}

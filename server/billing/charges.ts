import { chargeEvents } from '#protocol/billing/charge-events.ts';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { decimalOf, type CardFacts, type ChargeAnswer } from './biller.ts';
import type { Hear } from './notices.ts';
import type { Orders, Terms } from './orders.ts';
import { billerNamed, type Parts } from './parts.ts';
import type { CardRow, OrderRow } from './tables.ts';

/** Charges saved cards. An order is sent to the biller once, whatever becomes of the answer. */
export interface Charges {
  /** Asks the biller about an order that is `charging`, and stores what it says. */
  send: (order: OrderRow, card: CardFacts | undefined) => Promise<OrderRow>;
  /** For when nobody is waiting: the charge follows the commit, or a restart. */
  queue: (tx: Tx, terms: Omit<Terms, 'biller'>, card: CardRow) => Promise<void>;
}

const AT_ONCE = 20;
const NO_CARD: ChargeAnswer = { declineCode: 'NMYNOPREVAUTH' };

export async function hasOpenCharge(db: Reader, userId: number): Promise<boolean> {
  const open = await db
    .selectFrom('orders')
    .select('id')
    .where('user_id', '=', userId)
    .where('status', 'in', ['charging', 'unsure'])
    .executeTakeFirst();
  return open !== undefined;
}

export function createCharges(parts: Parts, orders: Orders, hear: Hear): Charges {
  const { db, clock, log, jobs, outbox } = parts.platform;

  const send: Charges['send'] = async (sent, card) => {
    const { id, biller, price_cents, currency } = sent;
    const charge = billerNamed(parts, biller)?.charge;
    const answer =
      charge && card
        ? await charge(sent, card).catch((error: Error) => {
            log.warn({ order: id, reason: error.message }, 'a charge got no answer');
          })
        : NO_CARD;

    return db.transaction(async (tx) => {
      if (answer && 'saleId' in answer) {
        const sale = { biller, reference: answer.saleId, amount: decimalOf(price_cents), currency };
        await hear(tx, { ...sale, kind: 'sale', event: 'charge', orderId: id });
      }
      const order = (await orders.lock(tx, id)) ?? sent;
      return answer && 'declineCode' in answer
        ? orders.advance(
            tx,
            order,
            { type: 'charge.declined' },
            { decline_code: answer.declineCode.slice(0, 50) },
          )
        : orders.advance(tx, order, { type: 'charge.lost' });
    });
  };

  const queued = jobs.every(MINUTE / 2, 'queued charges', async (stopping) => {
    while (!stopping.aborted) {
      const claimed = await db.root
        .updateTable('orders')
        .set({ sent_at: clock.date() })
        .where('sent_at', 'is', null)
        .where('id', 'in', (query) =>
          query
            .selectFrom('orders')
            .select('id')
            .where('deadline', 'is not', null)
            .where('status', '=', 'charging')
            .where('sent_at', 'is', null)
            .limit(AT_ONCE)
            .forUpdate()
            .skipLocked(),
        )
        .returningAll()
        .execute();
      if (claimed.length === 0) return;
      await Promise.all(
        claimed.map(async (order) =>
          send(
            order,
            await db.root
              .selectFrom('cards')
              .selectAll()
              .where('id', '=', order.card_id)
              .executeTakeFirst(),
          ),
        ),
      );
    }
  });

  orders.on(['declined'], (tx, { kind, user_id }, previous) => {
    if (kind !== 'pack' || previous !== 'unsure') return;
    const error = billingRefusals.card_declined().message;
    outbox.publish(tx, channels.user(user_id), chargeEvents.oneClickError, { error });
  });

  return {
    send,
    async queue(tx, terms, card) {
      const order = await orders.create(tx, { ...terms, biller: card.biller });
      await orders.advance(tx, order, { type: 'charge.started' }, { card_id: card.id });
      afterCommit(tx, () => void queued.run());
    },
  };
}

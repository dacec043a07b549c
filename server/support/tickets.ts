import type { Insertable } from 'kysely';
import * as z from 'zod/mini';
import { supportTicketMachine, type TicketEvent } from '#machines/support/ticket.machine.ts';
import { phrase } from '#protocol/phrase.ts';
import { supportEvents } from '#protocol/support/events.ts';
import { supportRefusals } from '#protocol/support/refusals.ts';
import type { TicketMessage } from '#protocol/support/routes.ts';
import { findUser, isSuspended } from '#server/account/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step } from '#server/platform/step.ts';
import { alertDesk } from './alerts.ts';
import type { SupportParts } from './parts.ts';
import type { Ticket } from './tables.ts';

const KEY_PURPOSE = 'support ticket';
const KEPT_MS = 365 * DAY;
const MAX_MESSAGES = 500;

/** A mail holds only the link, as others may read it, and anyone may have given the address. */
const RECEIVED = phrase`We have your request`;
const ANSWERED = phrase`Your request has an answer`;

type NewTicket = Omit<Insertable<Tables['support_tickets']>, 'state' | 'updated_at' | 'closes_at'>;

export interface Tickets {
  keyOf: (id: number) => string;
  idOf: (key: string) => number | undefined;
  open: (tx: Tx, fields: NewTicket, text: string) => Promise<number>;
  /** With `staffId`, it is an answer. */
  write: (tx: Tx, id: number, text: string, staffId?: number) => Promise<void>;
  /** Solving twice is harmless. */
  solve: (tx: Tx, id: number) => Promise<unknown>;
}

export const withIsoDate = <Row extends { updated_at: Date }>(
  row: Row,
): Omit<Row, 'updated_at'> & { updated_at: string } => ({
  ...row,
  updated_at: row.updated_at.toISOString(),
});

export async function messagesOf(
  db: Reader,
  ticketId: number,
): Promise<(TicketMessage & { author: string | null })[]> {
  const rows = await db
    .selectFrom('support_messages')
    .leftJoin('users', 'users.id', 'staff_id')
    .select(['support_messages.id', 'text', 'support_messages.created_at', 'username as author'])
    .where('ticket_id', '=', ticketId)
    .orderBy('support_messages.id')
    .execute();
  return rows.map((row) => ({
    ...row,
    is_staff: row.author !== null,
    created_at: row.created_at.toISOString(),
  }));
}

export function createTickets(parts: SupportParts): Tickets {
  const { platform, notifications } = parts;
  const { db, clock, signer, mailer, outbox, jobs } = platform;
  // An address with a dot in its last part would be taken for a file's.
  const keyOf: Tickets['keyOf'] = (id) => signer.seal(KEY_PURPOSE, id).replaceAll('.', '~');
  const pathOf = ({ id }: Ticket): string => `/support/${keyOf(id)}`;

  function announce(tx: Tx, { id, user_id }: Ticket): void {
    const audience = { userIds: user_id === null ? [] : [user_id], andModerators: true as const };
    outbox.publish(tx, channels.site(), supportEvents.update, { id }, audience);
  }

  function mail(tx: Tx, ticket: Ticket, to: string, subject: string): Promise<void> {
    const { name: senderName, url } = platform.siteAt(ticket.domain);
    const link = url + pathOf(ticket);
    const text = [subject, phrase`Read it, and write to us, at this address:`, link].join('\n\n');
    return mailer.send(tx, { to, senderName, subject, text, language: ticket.language });
  }

  async function tellAsker(tx: Tx, ticket: Ticket, wasWaiting: boolean): Promise<void> {
    if (ticket.channel === 'chat' && !wasWaiting) return;
    if (ticket.email !== null) return mail(tx, ticket, ticket.email, ANSWERED);
    const user = await findUser(tx, ticket.user_id ?? 0);
    if (!user) return;
    // Notifications are closed to the suspended.
    if (isSuspended(user, clock.now())) return mail(tx, ticket, user.email, ANSWERED);
    await notifications.send(tx, user.id, {
      kind: 'account',
      text: ANSWERED,
      path: pathOf(ticket),
    });
  }

  /** Gives false if the event means nothing to the ticket now. */
  async function advance(tx: Tx, id: number, type: TicketEvent['type']): Promise<boolean> {
    const ticket = await tx
      .selectFrom('support_tickets')
      .selectAll()
      .where('id', '=', id)
      .forUpdate()
      .executeTakeFirst();
    if (!ticket) throw supportRefusals.ticket_not_found();
    const context = { closesAtMs: ticket.closes_at?.getTime() ?? null };
    if (type === 'deadline.passed' && (context.closesAtMs ?? Infinity) > clock.now()) return false;
    const next = step(supportTicketMachine, { ...ticket, context }, { type, now: clock.now() });
    if (!next.isAccepted) return false;

    const { closesAtMs } = next.context;
    await tx
      .updateTable('support_tickets')
      .set({
        state: next.state,
        closes_at: closesAtMs === null ? null : new Date(closesAtMs),
        ...(next.state !== ticket.state && { updated_at: clock.date() }),
      })
      .where('id', '=', id)
      .execute();
    if (next.effects.length > 0) await tellAsker(tx, ticket, ticket.state === 'waiting');
    if (next.state === 'waiting' && ticket.state !== 'waiting') await alertDesk(parts, tx);
    announce(tx, ticket);
    return true;
  }

  const addMessage = (tx: Tx, ticket_id: number, text: string, staff_id: number | null) =>
    tx
      .insertInto('support_messages')
      .values({ ticket_id, text, staff_id, created_at: clock.date() })
      .execute();

  jobs.every(HOUR, 'support tickets', async () => {
    const due = await db.root
      .selectFrom('support_tickets')
      .select('id')
      .where('closes_at', '<=', clock.date())
      .execute();
    for (const { id } of due) await db.transaction((tx) => advance(tx, id, 'deadline.passed'));
    await db.root
      .deleteFrom('support_tickets')
      .where('state', '=', 'closed')
      .where('updated_at', '<', clock.date(-KEPT_MS))
      .execute();
  });

  return {
    keyOf,
    idOf: (key) => signer.open(KEY_PURPOSE, key.replaceAll('~', '.'), z.number()),
    async open(tx, fields, text) {
      const { state } = firstStep(supportTicketMachine, undefined);
      const ticket = await tx
        .insertInto('support_tickets')
        .values({ ...fields, state, updated_at: clock.date() })
        .returningAll()
        .executeTakeFirstOrThrow();
      await addMessage(tx, ticket.id, text, null);
      if (ticket.email !== null) await mail(tx, ticket, ticket.email, RECEIVED);
      await alertDesk(parts, tx);
      announce(tx, ticket);
      return ticket.id;
    },
    async write(tx, id, text, staffId) {
      if (!(await advance(tx, id, staffId ? 'staff.wrote' : 'asker.wrote')))
        throw supportRefusals.ticket_closed();
      const { count } = await tx
        .selectFrom('support_messages')
        .select((eb) => eb.fn.countAll<number>().as('count'))
        .where('ticket_id', '=', id)
        .executeTakeFirstOrThrow();
      if (!staffId && count >= MAX_MESSAGES) throw supportRefusals.ticket_full();
      await addMessage(tx, id, text, staffId ?? null);
    },
    solve: (tx, id) => advance(tx, id, 'ticket.solve'),
  };
}

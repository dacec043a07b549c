import type { FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import { OK } from '#protocol/schemas.ts';
import { supportRefusals } from '#protocol/support/refusals.ts';
import { supportRoutes } from '#protocol/support/routes.ts';
import { mayChat } from '#protocol/support/rules.ts';
import { isSuspended, languageAsked, lockUser, type Visitor } from '#server/account/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { supportSettings, type SupportParts } from './parts.ts';
import type { Ticket } from './tables.ts';
import { messagesOf, withIsoDate, type Tickets } from './tickets.ts';

const MAX_WAITING = 5;
const SUBJECT_LENGTH = 80;

/** What guests and members call. The suspended keep the form. */
export function serveAsking(parts: SupportParts, tickets: Tickets): void {
  const { platform, account, access, notifications } = parts;
  const { db, clock, limiter, signer } = platform;
  const { router } = account;
  const settings = platform.settings(supportSettings);

  async function standingOf(visitor: Visitor, request: FastifyRequest) {
    const { user } = visitor;
    const isModel = user?.type === 'model';
    const { rows } = await sql<{ slug: string }>`
      select slug from studio_models where model_id = ${user?.id ?? 0}`.execute(db.root);
    const studio = rows[0]?.slug;
    const { has_cc: hasCard } = await account.describe(visitor, request);
    const asker = { isModel, hasCard, studio, country: visitor.place.country };
    const byAge = access.needsAgeCheck(visitor) ? 'unverified' : 'verified';
    const fields = {
      user_id: user?.id ?? null,
      department: isModel ? 'Model Support' : 'Support',
      queue: user ? (studio ? 'studio' : byAge) : 'guest',
      language: languageAsked(request),
      domain: new URL(platform.originFor(request.headers.host)).hostname,
    } as const;
    return {
      fields,
      hasChat: !!user && !isSuspended(user, clock.now()) && mayChat(asker, settings),
    };
  }

  async function requireOwn({ user }: Visitor, key: string): Promise<Ticket> {
    const ticket = await db.root
      .selectFrom('support_tickets')
      .selectAll()
      .where('id', '=', tickets.idOf(key) ?? 0)
      .executeTakeFirst();
    if (!ticket || (ticket.user_id !== null && ticket.user_id !== user?.id))
      throw supportRefusals.ticket_not_found();
    return ticket;
  }

  router.handle(supportRoutes.options, async ({ visitor, request }) => {
    const { fields, hasChat } = await standingOf(visitor, request);
    const own = await db.root
      .selectFrom('support_tickets')
      .selectAll()
      .where('user_id', '=', fields.user_id ?? 0)
      .orderBy('id', 'desc')
      .limit(50)
      .execute();
    const showsPhone = settings.showSupportPhone || visitor.user?.membership === 'super_vip';
    return {
      ...OK,
      phone: (showsPhone && settings.phone) || null,
      chat: hasChat ? { department: fields.department, key: fields.queue } : null,
      tickets: own.map((ticket) => ({ ...withIsoDate(ticket), key: tickets.keyOf(ticket.id) })),
    };
  });

  router.handle(supportRoutes.open, async ({ visitor, body: { text, ...body }, request }) => {
    const { user } = visitor;
    const email = user ? null : body.email;
    if (email === undefined) throw supportRefusals.ticket_email_missing({ field: 'email' });
    if (email) {
      const recipient = signer.digest('support address', email.toLowerCase());
      await limiter.take(`support:${recipient}`, platform.settings(rateSettings).mail);
    }
    const { fields } = await standingOf(visitor, request);
    return db.transaction(async (tx) => {
      const waiting = await tx
        .selectFrom('support_tickets')
        .select('id')
        .where((eb) => eb.and({ user_id: user?.id ?? 0, state: 'waiting' }))
        .execute();
      if (waiting.length >= MAX_WAITING)
        throw supportRefusals.too_many_tickets({ most: MAX_WAITING });
      const id = await tickets.open(tx, { ...body, ...fields, email, channel: 'form' }, text);
      return { ...OK, key: tickets.keyOf(id) };
    });
  });

  router.handle(
    supportRoutes.chat,
    async ({ visitor, body: { text, flow = 'other' }, request }) => {
      const { fields, hasChat } = await standingOf(visitor, request);
      if (!hasChat) throw supportRefusals.support_chat_not_offered();
      return db.transaction(async (tx) => {
        await lockUser(tx, visitor.user.id);
        const underWay = await tx
          .selectFrom('support_tickets')
          .select('id')
          .where((eb) => eb.and({ user_id: visitor.user.id, channel: 'chat' }))
          .where('state', 'in', ['waiting', 'answered'])
          .executeTakeFirst();
        if (underWay) await tickets.write(tx, underWay.id, text);
        const subject = [...text.replace(/\s+/g, ' ')].slice(0, SUBJECT_LENGTH).join('');
        const chat = { ...fields, subject, email: null, topic: flow, channel: 'chat' } as const;
        return { ...OK, key: tickets.keyOf(underWay?.id ?? (await tickets.open(tx, chat, text))) };
      });
    },
  );

  router.handle(supportRoutes.read, async ({ visitor, params: { key } }) => {
    const ticket = await requireOwn(visitor, key);
    const { id, user_id } = ticket;
    if (user_id)
      await db.transaction((tx) => notifications.markSeen(tx, user_id, `/support/${key}`));
    return { ...OK, ticket: withIsoDate(ticket), messages: await messagesOf(db.root, id) };
  });

  router.handle(supportRoutes.add, async ({ visitor, params, body }) => {
    const { id } = await requireOwn(visitor, params.key);
    await db.transaction((tx) => tickets.write(tx, id, body.text));
    return OK;
  });

  router.handle(supportRoutes.solve, async ({ visitor, params }) => {
    const { id } = await requireOwn(visitor, params.key);
    await db.transaction((tx) => tickets.solve(tx, id));
    return OK;
  });
}

import { sql } from 'kysely';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { supportDeskRoutes } from '#protocol/support/routes.ts';
import { TICKETS_PER_PAGE } from '#protocol/support/rules.ts';
import { DESK_PATH } from './alerts.ts';
import type { SupportParts } from './parts.ts';
import { messagesOf, withIsoDate, type Tickets } from './tickets.ts';

/** What staff call. */
export function serveDesk(
  { platform: { db }, account, notifications }: SupportParts,
  tickets: Tickets,
): void {
  const { router, audit } = account;
  const all = () => db.root.selectFrom('support_tickets').leftJoin('users', 'users.id', 'user_id');

  router.handle(supportDeskRoutes.list, async ({ visitor, query: { state, department, page } }) => {
    await db.transaction((tx) => notifications.markSeen(tx, visitor.user.id, DESK_PATH));
    const chosen = all()
      .where('state', '=', state)
      .where((eb) => (department ? eb('department', '=', department) : eb.lit(true)));
    const rows = await chosen
      .selectAll('support_tickets')
      .select('username')
      .orderBy(
        state === 'waiting'
          ? sql`channel = 'chat' desc, support_tickets.updated_at`
          : sql`support_tickets.updated_at desc`,
      )
      .orderBy('support_tickets.id')
      .limit(TICKETS_PER_PAGE)
      .offset((page - 1) * TICKETS_PER_PAGE)
      .execute();
    const { total } = await chosen
      .select((eb) => eb.fn.countAll<number>().as('total'))
      .executeTakeFirstOrThrow();
    return { ...OK, tickets: rows.map(withIsoDate), total };
  });

  router.handle(supportDeskRoutes.read, async ({ params: { id } }) => {
    const ticket = await all()
      .selectAll('support_tickets')
      .select('username')
      .where('support_tickets.id', '=', id)
      .executeTakeFirst();
    if (!ticket) throw shellRefusals.not_found();
    return { ...OK, ticket: withIsoDate(ticket), messages: await messagesOf(db.root, id) };
  });

  router.handle(supportDeskRoutes.answer, async ({ visitor, params, body }) => {
    await db.transaction((tx) => tickets.write(tx, params.id, body.text, visitor.user.id));
    return OK;
  });

  router.handle(supportDeskRoutes.solve, ({ visitor, params }) =>
    db.transaction(async (tx) => {
      if (await tickets.solve(tx, params.id))
        await audit(tx, { actor: visitor.user, action: 'support.solve', details: params });
      return OK;
    }),
  );
}

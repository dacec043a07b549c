import { oneLine } from '#protocol/room/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { limitedRoutes } from '#protocol/shows/routes.ts';
import { canBuyRecording, canBuyTicket } from '#protocol/shows/rules.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { checkPrice, purchase, type Kit } from './kit.ts';
import type { TicketShows } from './limited.ts';
import { concerns, eachRoom, inRoom, userOf } from './parts.ts';
import { isIn, openShows } from './rows.ts';
import type { Seat, Show } from './tables.ts';

const ITEMS = [
  {
    route: limitedRoutes.ticket,
    type: 'ticket.buy',
    price: 'ticket_price',
    isOffered: canBuyTicket,
    refusal: showRefusals.ticket_owned,
  },
  {
    route: limitedRoutes.recording,
    type: 'recording.buy',
    price: 'recording_price',
    isOffered: canBuyRecording,
    refusal: showRefusals.recording_unavailable,
  },
] as const;

async function requireShow(tx: Tx, modelId: number, id?: number): Promise<Show<'limited'>> {
  const show = (await openShows(tx, modelId)).limited;
  if (!show || (id ?? show.id) !== show.id) throw showRefusals.no_ticket_show();
  return show;
}

export function serveTicketShows(kit: Kit, shows: TicketShows): void {
  const { platform, account, access } = kit;
  const { router } = account;

  for (const { route, type, price, isOffered, refusal } of ITEMS) {
    router.handle(route, (call) =>
      purchase(kit, route, call, async (tx, model, facts) => {
        const { user } = call.visitor;
        const show = await requireShow(tx, model.id, call.body?.id);
        if (!isOffered(facts)) throw refusal();
        checkPrice(call.body?.expected_price, show.context.terms[price]);
        await shows.send(tx, model, show, { type, userId: user.id });
        return { ...OK, standing: await kit.tellStanding(tx, model, user) };
      }),
    );
  }

  router.handle(limitedRoutes.open, async ({ visitor, body }) => {
    await access.requireRoom(platform.db.root, visitor, visitor.user.username, 'page');
    const terms = { ...body, limited_message: oneLine(body.limited_message) };
    await kit.moderation.screenText(platform.db.root, { limited_message: terms.limited_message });
    await inRoom(kit, visitor.user.id, (tx, model) => shows.open(tx, model, terms));
    return OK;
  });

  router.handle(limitedRoutes.start, async ({ visitor }) => {
    await inRoom(kit, visitor.user.id, async (tx, model) => {
      const show = await requireShow(tx, model.id);
      const hasStarted = await shows.send(tx, model, show, { type: 'show.start' });
      if (!hasStarted && !isIn(show, 'open')) throw showRefusals.not_live();
    });
    return OK;
  });

  router.handle(limitedRoutes.end, async ({ visitor }) => {
    await inRoom(kit, visitor.user.id, async (tx, model) => {
      const show = (await openShows(tx, model.id)).limited;
      if (show) await shows.send(tx, model, show, { type: 'show.end' });
    });
    return OK;
  });

  /** A holder's address is not known here, so the model's region blocks are left out. */
  async function isShutOut({
    model_id,
    user_id,
  }: Pick<Seat, 'model_id' | 'user_id'>): Promise<boolean> {
    const { root } = platform.db;
    const [user, model] = [await userOf(root, user_id), await userOf(root, model_id)];
    const place = { country: user.country_code, state: null };
    const visitor = { user, loginId: null, name: user.username, ip: '', place };
    const unblocked = { ...model, blocked_countries: [], blocked_states: [] };
    return (await access.denial(root, visitor, unblocked, 'chat')) !== undefined;
  }

  // A ticket outlasts a logout, but not a ban, a suspension or a new password.
  access.onChange(async (userId) => {
    const tickets = await platform.db.root
      .selectFrom('seats')
      .select(['model_id', 'user_id'])
      .where('kind', '=', 'ticket')
      .where('ended_at', 'is', null)
      .where(concerns(userId))
      .execute();
    const lost = [];
    for (const ticket of tickets) if (await isShutOut(ticket)) lost.push(ticket);
    await eachRoom(kit, lost, async (tx, { user_id }, model) => {
      const show = (await openShows(tx, model.id)).limited;
      if (show) await shows.send(tx, model, show, { type: 'holder.removed', userId: user_id });
    });
  });
}

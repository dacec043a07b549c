import { isDeepStrictEqual } from 'node:util';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { ParsedRequestOf, Route } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { showEvents, showRequests } from '#protocol/shows/events.ts';
import type { PrivateTerms } from '#protocol/shows/records.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import {
  canRequestPrivate,
  quotePrivate,
  tokensToStart,
  type ShowFacts,
} from '#protocol/shows/rules.ts';
import type { Member, User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { checkPrice, namedUser, purchase, type Kit, type Purchase } from './kit.ts';
import { inRoom, userOf } from './parts.ts';
import type { Privates } from './private.ts';
import { isIn, openSeatOf, openShows } from './rows.ts';

/** Names the request that is meant. What is left out matches any. */
export interface Answer {
  id?: number | undefined;
  /** The model's or the viewer's. */
  username?: string;
  isAccepted: boolean;
}

/** It throws `request_gone` or `request_failed`. */
export type AnswerRequest = (modelId: number, answer: Answer) => Promise<void>;

/**
 * Starts a private to which the model has agreed beforehand. `agree` runs under the room's lock,
 * and gives the terms that the viewer was shown. Any refusal undoes all of it.
 */
export type StartAgreedPrivate = (
  route: Route,
  call: Purchase,
  agree: (tx: Tx, model: User) => Promise<PrivateTerms>,
) => Promise<unknown>;

type Wish = NonNullable<ParsedRequestOf<typeof privateRoutes.request>['body']>;

export function servePrivates(
  kit: Kit,
  privates: Privates,
): { answerRequest: AnswerRequest; startAgreedPrivate: StartAgreedPrivate } {
  const { db, clock, outbox } = kit.platform;
  const { router } = kit.account;

  async function ask(tx: Tx, model: User, facts: ShowFacts, visitor: Member, wish: Wish) {
    const { user, loginId, ip } = visitor;
    const { exclusive = false, expected_price, expected_terms } = wish;
    const offer = facts.userSetting.private;
    if (facts.standing.session?.kind === 'private') throw showRefusals.private_already_yours();
    if (!canRequestPrivate(facts)) throw showRefusals.private_unavailable();
    if ((await openShows(tx, model.id)).private) throw showRefusals.private_busy();
    if (exclusive && !offer.isExclusiveEnabled) throw showRefusals.exclusive_unavailable();

    const terms = quotePrivate(offer, exclusive);
    const price = terms.tariff.pricePerMinute;
    checkPrice(expected_price, price);
    if (expected_terms && !isDeepStrictEqual(expected_terms, terms))
      throw spendRefusals.price_changed({ price });
    const refusal = await kit.ledger.whyNotSpend(tx, user.id, tokensToStart(offer, terms));
    if (refusal) throw refusal;

    const viewer = { id: user.id, loginId, ip };
    await privates.request(tx, model, { terms, viewer, nowMs: clock.now() });
  }

  router.handle(privateRoutes.request, (call) =>
    purchase(kit, privateRoutes.request, call, async (tx, model, facts) => {
      await ask(tx, model, facts, call.visitor, call.body ?? {});
      return { ...OK, standing: (await kit.factsOf(tx, call.visitor.user, model)).standing };
    }),
  );

  const startAgreedPrivate: StartAgreedPrivate = (route, call, agree) =>
    purchase(kit, route, call, async (tx, model, facts) => {
      await ask(tx, model, facts, call.visitor, { expected_terms: await agree(tx, model) });
      const show = (await openShows(tx, model.id)).private;
      const accept = { type: 'request.accept', nowMs: clock.now() } as const;
      if (typeof (show && (await privates.send(tx, model, show, accept))) !== 'object')
        throw showRefusals.request_failed();
      return OK;
    });

  const answerRequest: AnswerRequest = async (modelId, { id, username, isAccepted }) => {
    const state = await inRoom(kit, modelId, async (tx, model) => {
      const show = (await openShows(tx, modelId)).private;
      if (!show || (id ?? show.id) !== show.id) return undefined;
      const names = [model, await userOf(tx, show.context.viewer.id)].map((user) => user.username);
      if (username && !names.some((name) => name.toLowerCase() === username.toLowerCase()))
        return undefined;
      const type = isAccepted ? 'request.accept' : 'request.decline';
      return privates.send(tx, model, show, { type, nowMs: clock.now() });
    });
    if (state === 'failed') throw showRefusals.request_failed();
    const isDone = isAccepted ? typeof state === 'object' : state === 'declined';
    if (!isDone) throw showRefusals.request_gone();
  };

  for (const route of [privateRoutes.accept, privateRoutes.decline]) {
    router.handle(route, async ({ visitor, params, body }) => {
      const isAccepted = route === privateRoutes.accept;
      await answerRequest(visitor.user.id, { ...params, id: body?.id, isAccepted });
      return OK;
    });
  }

  router.handle(privateRoutes.end, async ({ visitor: { user }, params }) => {
    const named = await namedUser(db.root, params.username);
    // A model may name their own private by its viewer.
    const isOwn = (await openShows(db.root, user.id)).private?.context.viewer.id === named.id;
    await inRoom(kit, isOwn ? user.id : named.id, async (tx, model) => {
      const show = (await openShows(tx, model.id)).private;
      const isModel = user.id === model.id;
      if (!show || (!isModel && user.id !== show.context.viewer.id)) return;
      const reason = isModel ? 'model_ended' : 'user_ended';
      const type = isModel && isIn(show, 'requested') ? 'request.decline' : 'private.end';
      await privates.send(tx, model, show, { type, reason });
    });
    return OK;
  });

  for (const route of [privateRoutes.pause, privateRoutes.resume]) {
    router.handle(route, async ({ visitor: { user }, params }) => {
      await inRoom(kit, (await namedUser(db.root, params.username)).id, async (tx, model) => {
        const seat = await openSeatOf(tx, model.id, user.id);
        if (seat?.meter_id)
          await kit.meters.setPaused(tx, seat.meter_id, route === privateRoutes.pause);
      });
      return OK;
    });
  }

  kit.realtime.room.handle(showRequests.ping, async ({ visitor: { user }, model }) => {
    const show = (await openShows(db.root, model.id)).private;
    const pair = show && isIn(show, 'open') ? [model.id, show.context.viewer.id] : [];
    if (!user || !pair.includes(user.id)) return;
    const others = { userIds: pair.filter((id) => id !== user.id) };
    await db.transaction((tx) => {
      outbox.publish(tx, channels.room(model.id), showEvents.ping, { from: user.username }, others);
      return Promise.resolve();
    });
  });

  return { answerRequest, startAgreedPrivate };
}

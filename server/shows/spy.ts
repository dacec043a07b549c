import { spySeatMachine, type SpySeatEvent } from '#machines/shows/spy-seat.machine.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { OK } from '#protocol/schemas.ts';
import { showEvents } from '#protocol/shows/events.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { spyRoutes, type SpyQuote } from '#protocol/shows/routes.ts';
import { canSpy, STARTUP_TIP_MINUTES } from '#protocol/shows/rules.ts';
import type { Member, User } from '#server/account/index.ts';
import { levelOf } from '#server/fanclubs/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import { checkPrice, namedUser, purchase, type Kit } from './kit.ts';
import { readingOf, type Meter } from './meter/index.ts';
import { inRoom, userOf } from './parts.ts';
import { pricesOf } from './prices.ts';
import { closeSeat } from './receipts.ts';
import { insertSeat, openSeatOf, openSeats, openShows } from './rows.ts';
import { showsSettings } from './settings.ts';
import type { Seat } from './tables.ts';

export interface Spies {
  /** As the private is over. A tick that had begun is not charged. */
  endAll: (tx: Tx, model: User, isUnpublished: boolean) => Promise<void>;
}

export function createSpies(kit: Kit): Spies {
  const { platform, account, access, stream, meters } = kit;
  const { db, clock, outbox } = platform;
  const { tipFreeMemberships } = platform.settings(showsSettings);

  const mayChargeTip = (user: User | null): boolean =>
    !tipFreeMemberships.includes(user?.membership ?? '');
  account.extendIdentity((_, { user }) => ({
    user: { canChargeSpyStartupTip: mayChargeTip(user) },
  }));

  async function quoteFor(reader: Reader, user: User | null, model: User): Promise<SpyQuote> {
    if ((await levelOf(reader, user?.id, model.id)) === 'legend')
      return { seconds: 0, cost_per_minute: 0, startup_tip: 0 };
    const prices = await pricesOf(reader, model);
    const showId = (await openShows(reader, model.id)).private?.id ?? 0;
    const since = clock.date(-STARTUP_TIP_MINUTES * MINUTE);
    const earlier = await reader
      .selectFrom('seats')
      .select(['show_id', 'fee', 'created_at'])
      .where('user_id', '=', user?.id ?? 0)
      .where('model_id', '=', model.id)
      .where('kind', '=', 'spy')
      .where((seat) => seat.or([seat('show_id', '=', showId), seat('created_at', '>', since)]))
      .execute();
    const hasTipped = earlier.some(({ fee, created_at }) => fee > 0 && created_at > since);
    const isTipDue = prices.spy_startup_tip_enabled && mayChargeTip(user) && !hasTipped;
    return {
      seconds: earlier.some((seat) => seat.show_id === showId) ? 0 : prices.spy_preview_seconds,
      cost_per_minute: prices.spy_cost,
      startup_tip: isTipDue ? prices.spy_startup_tip : 0,
    };
  }

  async function apply(
    tx: Tx,
    model: User,
    seat: Seat,
    { state, context, effects }: Step<typeof spySeatMachine>,
    { viewer, meter }: { viewer?: Member; meter?: Meter },
  ): Promise<void> {
    const row = tx.updateTable('seats').where('id', '=', seat.id);
    await row.set({ chart: JSON.stringify({ state, context }) }).execute();
    const spy = await userOf(tx, seat.user_id);
    const ref = { kind: 'private', id: seat.show_id } as const;

    for (const effect of effects) {
      if (effect.type === 'startMeter' && viewer) {
        const { cost_per_minute, startup_tip, seconds } = effect.params;
        const terms = { tariff: { pricePerMinute: cost_per_minute }, fee: startup_tip };
        const freeMs = seconds * SECOND;
        const { id } = await meters.start(tx, { kind: 'spy', model, viewer, ...terms, freeMs });
        await row.set({ meter_id: id }).execute();
      }
      if (effect.type === 'stopMeter')
        return void (await meters.stop(tx, seat.meter_id ?? 0, effect.params.reason));
      if (effect.type === 'admit') await stream.admit(tx, model.id, ref, [spy.id]);
      if (effect.type === 'revoke') await stream.revoke(tx, model.id, ref, spy.id);
      if (effect.type === 'issueReceipt' && meter?.ended_because) {
        const parties = { id: seat.show_id, broadcaster: model.username, username: spy.username };
        const receipt = await closeSeat(tx, clock, meter, parties);
        const ending = { ...parties, reason: meter.ended_because, receipt };
        kit.tell(tx, { modelId: model.id, userIds: [spy.id] }, showEvents.spyEnd, ending);
        await kit.tips.tellEarnings(tx, model.id);
      }
    }
    await kit.tellStanding(tx, model, spy);
    // The console then asks who is watching.
    await kit.tellStanding(tx, model, model);
  }

  async function send(
    tx: Tx,
    model: User,
    seat: Seat | undefined,
    event: SpySeatEvent,
    meter?: Meter,
  ) {
    if (!seat?.chart) return;
    const taken = step(spySeatMachine, seat.chart, event);
    if (taken.isAccepted) await apply(tx, model, seat, taken, { meter });
  }

  async function hear(tx: Tx, meter: Meter, event: SpySeatEvent): Promise<void> {
    const seat = await openSeatOf(tx, meter.model_id, meter.user_id);
    await send(tx, await userOf(tx, meter.model_id), seat, event, meter);
  }

  const tellSpy = (event: typeof showEvents.spyTick) => (tx: Tx, meter: Meter) =>
    outbox.publish(tx, channels.room(meter.model_id), event, readingOf(meter), {
      userIds: [meter.user_id],
    });

  meters.define('spy', {
    onStart: tellSpy(showEvents.reading),
    onTick: tellSpy(showEvents.spyTick),
    onPauseChange: (tx, meter) =>
      hear(tx, meter, { type: meter.state === 'paused' ? 'meter.paused' : 'meter.resumed' }),
    onEnd: (tx, meter) => hear(tx, meter, { type: 'meter.ended' }),
  });

  account.router.handle(spyRoutes.quote, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    return { ...OK, ...(await quoteFor(db.root, visitor.user, model)) };
  });

  account.router.handle(spyRoutes.start, (call) =>
    purchase(kit, spyRoutes.start, call, async (tx, model, facts) => {
      const { visitor: viewer, body } = call;
      const { session } = facts.standing;
      // A second tab joins the first one's seat, and is not billed again.
      if (session?.kind !== 'spy') {
        const show = (await openShows(tx, model.id)).private;
        if (!show || !canSpy(facts)) throw showRefusals.spy_unavailable();
        const quote = await quoteFor(tx, viewer.user, model);
        checkPrice(body?.expected_price, quote.cost_per_minute);
        if ((body?.expected_tip ?? Infinity) < quote.startup_tip)
          throw spendRefusals.price_changed({ price: quote.cost_per_minute });
        const seat = await insertSeat(tx, {
          ...{ show_id: show.id, kind: 'spy', model_id: model.id, user_id: viewer.user.id },
          created_at: clock.date(),
        });
        await apply(tx, model, seat, firstStep(spySeatMachine, quote), { viewer });
      }
      const { standing } = await kit.factsOf(tx, viewer.user, model);
      const cost_per_minute = standing.session?.terms.tariff.pricePerMinute ?? 0;
      return { ...OK, standing, cost_per_minute, message: 'You are now spying.' };
    }).catch((error: unknown) => {
      if (error instanceof Refusal) error.details.message = error.message;
      throw error;
    }),
  );

  account.router.handle(spyRoutes.end, async ({ visitor: { user }, params }) => {
    await inRoom(kit, (await namedUser(db.root, params.username)).id, async (tx, model) => {
      const seat = await openSeatOf(tx, model.id, user.id);
      await send(tx, model, seat, { type: 'spy.end', reason: 'user_ended' });
    });
    return OK;
  });

  return {
    async endAll(tx, model, isUnpublished) {
      const reason = isUnpublished ? 'unpublish' : 'model_ended';
      for (const seat of await openSeats(tx, model.id).where('kind', '=', 'spy').execute())
        await send(tx, model, seat, { type: 'spy.end', reason });
    },
  };
}

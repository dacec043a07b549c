import { limitedShowMachine, type LimitedShowEvent } from '#machines/shows/limited-show.machine.ts';
import { showEvents } from '#protocol/shows/events.ts';
import type { TicketTerms } from '#protocol/shows/prices.ts';
import type { TicketOutcome } from '#protocol/shows/records.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { LIMITED_APP_ID } from '#protocol/shows/rules.ts';
import type { User } from '#server/account/index.ts';
import { levelOf } from '#server/fanclubs/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type EffectOf } from '#server/platform/step.ts';
import type { Kit, RunningShow } from './kit.ts';
import { userOf } from './parts.ts';
import { passHoldersOf } from './passes.ts';
import {
  insertSeat,
  insertShow,
  markStarted,
  openSeatOf,
  openSeats,
  openShows,
  storeStep,
} from './rows.ts';
import type { Seat, Show } from './tables.ts';
import { closeRecordings, closeTickets, holdFor } from './tickets.ts';

type Limited = Show<'limited'>;
type Bare<Event> = Event extends unknown ? Omit<Event, 'nowMs' | 'isFlowing'> : never;

/** The only code that moves a ticket show's chart. The caller holds the room's lock. */
export interface TicketShows {
  /** It throws `show_running`. */
  open: (tx: Tx, model: User, terms: TicketTerms) => Promise<void>;
  /** Tells whether the event meant anything in the show's state. */
  send: (tx: Tx, model: User, show: Limited, event: Bare<LimitedShowEvent>) => Promise<boolean>;
}

export const runningLimited = ({ id, model_id, context }: Limited): RunningShow => ({
  ...{ id, kind: 'limited', modelId: model_id, buyerId: null },
  isRecorded: context.terms.recording_price > 0,
});

export function createTicketShows(kit: Kit): TicketShows {
  const { platform, stream, room } = kit;
  const { clock, outbox } = platform;

  async function finish(tx: Tx, model: User, show: Limited, outcome: TicketOutcome, paid: Seat[]) {
    outbox.publish(tx, channels.room(model.id), showEvents.limitedEnd, { id: show.id, outcome });
    await room.setState(tx, model, { show_status: null, app_id: null });
    await kit.tips.tellEarnings(tx, model.id);
    if (!show.started_at) return;
    const running = runningLimited(show);
    const recordingBuyerIds = [];
    for (const { user_id, recording_held } of running.isRecorded ? paid : []) {
      if (recording_held > 0 || (await levelOf(tx, user_id, model.id)) === 'legend')
        recordingBuyerIds.push(user_id);
    }
    for (const react of kit.reactions.end) await react(tx, { ...running, recordingBuyerIds });
  }

  async function apply(
    tx: Tx,
    model: User,
    show: Limited,
    effect: EffectOf<typeof limitedShowMachine>,
  ): Promise<unknown> {
    const { ticket_price, recording_price } = show.context.terms;
    const ref = { kind: 'ticket', id: show.id } as const;
    const holders = () => openSeats(tx, model.id).execute();
    const close = (seats: Seat[], outcome: TicketOutcome) =>
      closeTickets(kit, tx, { model, show, seats }, outcome);

    switch (effect.type) {
      case 'holdTicket': {
        const seat = await insertSeat(tx, {
          ...{ show_id: show.id, kind: 'ticket', model_id: model.id },
          ...{ user_id: effect.params.userId, created_at: clock.date() },
        });
        if ((await passHoldersOf(tx, model.id)).includes(seat.user_id))
          return tx.updateTable('seats').set({ is_pass: true }).where('id', '=', seat.id).execute();
        return holdFor(kit, tx, seat, { item: 'ticket', tokens: ticket_price });
      }
      case 'holdRecording': {
        const seat = await openSeatOf(tx, model.id, effect.params.userId);
        if (!seat) throw showRefusals.recording_unavailable();
        await holdFor(kit, tx, seat, { item: 'recording', tokens: recording_price });
        const held = { recording_held: recording_price };
        return tx.updateTable('seats').set(held).where('id', '=', seat.id).execute();
      }
      case 'admit':
        return stream.admit(tx, model.id, ref, [effect.params.userId]);
      case 'refundHolder': {
        const { userId } = effect.params;
        const seat = await openSeatOf(tx, model.id, userId);
        await close(seat ? [seat] : [], 'removed');
        await stream.revoke(tx, model.id, ref, userId);
        return kit.tellStanding(tx, model, await userOf(tx, userId));
      }
      case 'cutOutsiders': {
        const userIds = (await holders()).map(({ user_id }) => user_id);
        return stream.startShow(tx, model.id, ref, userIds);
      }
      case 'tellStarted':
        await markStarted(tx, clock, show.id);
        await room.setState(tx, model, { show_status: 'limited' });
        for (const react of kit.reactions.start) await react(tx, runningLimited(show));
        return undefined;
      case 'holdPicture':
        return stream.endShow(tx, model.id, ref);
      case 'refundTickets':
        await close(await holders(), effect.params.outcome);
        return finish(tx, model, show, effect.params.outcome, []);
      case 'chargeTickets': {
        const seats = await holders();
        const isLate = (seat: Seat) => seat.created_at.getTime() > effect.params.boughtByMs;
        const paid = seats.filter((seat) => !isLate(seat));
        await close(paid, 'delivered');
        await close(seats.filter(isLate), 'joined_late');
        return finish(tx, model, show, 'delivered', paid);
      }
      case 'chargeRecordings':
      case 'refundRecordings':
        return closeRecordings(kit, tx, show.id, effect.type === 'chargeRecordings');
      default:
        return undefined;
    }
  }

  const ticketShows: TicketShows = {
    async open(tx, model, terms) {
      const open = await openShows(tx, model.id);
      if (open.private ?? open.limited) throw showRefusals.show_running();
      const taken = firstStep(limitedShowMachine, { terms, nowMs: clock.now() });
      await insertShow(tx, clock, { kind: 'limited', modelId: model.id }, taken);
      await kit.tellRoom(tx, model);
      await room.setState(tx, model, { app_id: LIMITED_APP_ID });
      for (const userId of await passHoldersOf(tx, model.id)) {
        const { limited } = await openShows(tx, model.id);
        if (!limited || (await kit.moderation.isBanned(tx, model.id, userId))) continue;
        await ticketShows.send(tx, model, limited, { type: 'ticket.buy', userId });
        await kit.tellStanding(tx, model, await userOf(tx, userId));
      }
    },
    async send(tx, model, before, event) {
      const isFlowing = (await stream.statusOf(tx, model.id)).status === 'online';
      const taken = step(limitedShowMachine, before, { ...event, isFlowing, nowMs: clock.now() });
      if (!taken.isAccepted) return false;
      const show = await storeStep(tx, before, taken);
      for (const effect of taken.effects) await apply(tx, model, show, effect);
      if (before.is_open && taken.effects.length > 0) await kit.tellRoom(tx, model);
      return true;
    },
  };
  return ticketShows;
}

import {
  privateShowMachine,
  type PrivateShowEvent,
  type PrivateShowInput,
} from '#machines/shows/private-show.machine.ts';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { showEvents } from '#protocol/shows/events.ts';
import { TICKS_PER_MINUTE } from '#protocol/shows/ticks.ts';
import { settingsOf, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import type { Kit, RunningShow } from './kit.ts';
import { readingOf, type Meter } from './meter/index.ts';
import { userOf } from './parts.ts';
import { closeSeat } from './receipts.ts';
import { insertSeat, insertShow, markStarted, openSeatOf, openShows, storeStep } from './rows.ts';
import type { Splits } from './split.ts';
import type { Spies } from './spy.ts';
import type { Show } from './tables.ts';

/** A model who accepts from standby still has to start the camera. */
const STANDBY_WAIT_SECONDS = 90;

type Private = Show<'private'>;

/** The only code that moves a private's chart. The caller holds the room's lock. */
export interface Privates {
  request: (tx: Tx, model: User, input: PrivateShowInput) => Promise<void>;
  /** Gives the state after this step and any that it led to. */
  send: (tx: Tx, model: User, show: Private, event: PrivateShowEvent) => Promise<Private['state']>;
}

export const runningPrivate = ({ id, model_id, context }: Private): RunningShow => ({
  ...{ id, kind: 'private', modelId: model_id },
  ...{ buyerId: context.viewer.id, isRecorded: context.terms.isRecorded },
});

export function createPrivates(kit: Kit, spies: Spies, splits: Splits): Privates {
  const { platform, account, access, stream, room, meters } = kit;
  const { clock, outbox } = platform;

  /** Gives what went wrong, if the viewer can no longer enter or pay. */
  async function fund(tx: Tx, model: User, show: Private): Promise<string | undefined> {
    const { viewer: asker, terms } = show.context;
    try {
      const viewer = await account.visitors.refresh(tx, { ...asker, name: '' });
      if (!viewer) throw shellRefusals.login_required();
      const denial = await access.denial(tx, viewer, model, 'chat');
      if (denial) throw accessRefusals[denial]();
      const isLive = (await stream.statusOf(tx, model.id)).status === 'online';
      const meter = await meters.start(tx, {
        ...{ kind: 'private', model, viewer: { ...asker, user: asker } },
        ...{ tariff: terms.tariff, fee: terms.preTip, keepsMinimum: terms.keepsMinimum },
        prepaidTicks: terms.minimumMinutes * TICKS_PER_MINUTE,
        ...(!isLive && { waitSeconds: STANDBY_WAIT_SECONDS }),
      });
      await insertSeat(tx, {
        ...{ show_id: show.id, kind: 'private', model_id: model.id, user_id: asker.id },
        ...{ meter_id: meter.id, created_at: clock.date() },
      });
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  async function apply(
    tx: Tx,
    model: User,
    show: Private,
    { effects }: Step<typeof privateShowMachine>,
    meter?: Meter,
  ): Promise<Private['state']> {
    const { terms } = show.context;
    const viewer = await userOf(tx, show.context.viewer.id);
    const pair = { modelId: model.id, userIds: [viewer.id, model.id] };
    const parties = { id: show.id, broadcaster: model.username, username: viewer.username };
    const ref = { kind: 'private', id: show.id } as const;

    for (const effect of effects) {
      switch (effect.type) {
        case 'alertModel':
          kit.tell(tx, pair, showEvents.request, { ...parties, terms });
          if (settingsOf(model).standby_notifications_enabled !== '1') break;
          if ((await room.statusOf(tx, model.id)) !== 'standby') break;
          await kit.notifications.send(tx, model.id, {
            ...{ kind: 'order', path: '/broadcast' },
            text: `${viewer.username} is asking for a private.`,
          });
          break;
        case 'tellDeclined':
          kit.tell(tx, pair, showEvents.declined, parties);
          break;
        case 'tellExpired':
          kit.tell(tx, pair, showEvents.expired, { ...parties, ...effect.params });
          break;
        case 'tellFailed':
          // Why is the viewer's own business.
          for (const userId of pair.userIds) {
            const error = userId === viewer.id ? effect.params.error : '';
            kit.tell(tx, { ...pair, userIds: [userId] }, showEvents.requestFailed, {
              ...parties,
              error,
            });
          }
          break;
        case 'startMeter': {
          const error = await fund(tx, model, show);
          return send(
            tx,
            model,
            show,
            error ? { type: 'funds.refused', error } : { type: 'funds.held' },
          );
        }
        case 'cutOutsiders':
          await stream.startShow(tx, model.id, ref, [viewer.id]);
          await splits.cancel(tx, model);
          break;
        case 'tellStarted': {
          await markStarted(tx, clock, show.id);
          const { streamName } = await stream.statusOf(tx, model.id);
          kit.tell(tx, pair, showEvents.started, { ...parties, stream: streamName });
          for (const react of kit.reactions.start) await react(tx, runningPrivate(show));
          break;
        }
        case 'stopMeter': {
          const seat = await openSeatOf(tx, model.id, viewer.id);
          await meters.stop(tx, seat?.meter_id ?? 0, effect.params.reason);
          return 'ended';
        }
        case 'endSpies':
          await spies.endAll(tx, model, meter?.ended_because === 'unpublish');
          break;
        case 'holdPicture':
          await stream.endShow(tx, model.id, ref);
          await room.setState(tx, model, { show_status: null });
          break;
        case 'issueReceipt': {
          if (!meter?.ended_because) throw new Error('A private ended before its meter.');
          const receipt = await closeSeat(tx, clock, meter, parties);
          kit.tell(tx, pair, showEvents.end, { ...parties, reason: meter.ended_because, receipt });
          await kit.tips.tellEarnings(tx, model.id);
          const recordingBuyerIds = terms.isRecorded && meter.tokens > 0 ? [viewer.id] : [];
          for (const react of kit.reactions.end)
            await react(tx, { ...runningPrivate(show), recordingBuyerIds });
          break;
        }
        default:
      }
    }

    for (const user of [viewer, model]) await kit.tellStanding(tx, model, user);
    const hasStarted = effects.some(({ type }) => type === 'tellStarted');
    if (hasStarted || show.state === 'ended') await kit.tellRoom(tx, model);
    // Last, so that the buyer is never shown their own private from the outside.
    if (hasStarted) await room.setState(tx, model, { show_status: 'private' });
    return show.state;
  }

  async function send(tx: Tx, model: User, show: Private, event: PrivateShowEvent, meter?: Meter) {
    const taken = step(privateShowMachine, show, event);
    if (!taken.isAccepted) return show.state;
    return apply(tx, model, await storeStep(tx, show, taken), taken, meter);
  }

  const pairOf = (meter: Meter) => ({ userIds: [meter.user_id, meter.model_id] });

  meters.define('private', {
    async onStart(tx, meter) {
      const [model, viewer] = [await userOf(tx, meter.model_id), await userOf(tx, meter.user_id)];
      const channel = channels.room(model.id);
      outbox.publish(tx, channel, showEvents.ping, { from: viewer.username }, pairOf(meter));
      outbox.publish(tx, channel, showEvents.reading, readingOf(meter), pairOf(meter));
    },
    onTick(tx, meter) {
      const channel = channels.room(meter.model_id);
      outbox.publish(tx, channel, showEvents.tick, readingOf(meter), pairOf(meter));
    },
    async onPauseChange(tx, meter) {
      const { model_id: modelId, user_id: userId } = meter;
      const ref = { kind: 'private', id: (await openShows(tx, modelId)).private?.id ?? 0 } as const;
      if (meter.state === 'paused') await stream.revoke(tx, modelId, ref, userId);
      else await stream.admit(tx, modelId, ref, [userId]);
      outbox.publish(
        tx,
        channels.room(modelId),
        showEvents.reading,
        readingOf(meter),
        pairOf(meter),
      );
    },
    async onEnd(tx, meter) {
      const show = (await openShows(tx, meter.model_id)).private;
      if (show)
        await send(tx, await userOf(tx, meter.model_id), show, { type: 'meter.ended' }, meter);
    },
  });

  return {
    send,
    async request(tx, model, input) {
      const taken = firstStep(privateShowMachine, input);
      const show = await insertShow(tx, clock, { kind: 'private', modelId: model.id }, taken);
      await apply(tx, model, show, taken);
    },
  };
}

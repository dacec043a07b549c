import { isDeepStrictEqual } from 'node:util';
import {
  toyControlMachine,
  type Settlement,
  type ToyHappening,
  type Turn,
} from '#machines/toys/toy-control.machine.ts';
import { toyEvents } from '#protocol/toys/events.ts';
import { SILENCE_MS, turnCost } from '#protocol/toys/rules.ts';
import { spendRefusal, type Move } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { step } from '#server/platform/step.ts';
import type { ToyParts } from './parts.ts';
import { blankToy, findToy, canDo, playingOf, queueOf, statusOf, storeToy } from './records.ts';
import { sceneOf, type Scene } from './scene.ts';
import type { Toy } from './tables.ts';

/** A room's toy within one transaction. Changes to `toy` are stored and announced at its end. */
export interface Visit {
  tx: Tx;
  toy: Toy;
  scene: Scene;
  /** One step of the chart, now or at an earlier moment. */
  send: (happening: ToyHappening, atMs?: number) => Promise<void>;
}

type Work<Result> = (visit: Visit) => Result | Promise<Result>;

/** The only code that moves the chart. */
export interface Desk {
  /** Takes the room's lock, catches up with the time and the room, and then does the work. */
  visit: <Result>(modelId: number, work: Work<Result>) => Promise<Result>;
  /** The same, in a transaction that already holds the room's lock. */
  visitIn: <Result>(tx: Tx, modelId: number, work: Work<Result>) => Promise<Result>;
}

const holdOf = ({ id, userId }: Turn) => ({ type: 'toy', hold: `toy ${id}`, userId }) as const;
const heldFor = ({ minutes, pricePerMinute }: Turn): number => minutes * pricePerMinute;

export function createDesk(parts: ToyParts): Desk {
  const { platform, ledger, tips, shows, browse } = parts;
  const { clock, outbox } = platform;
  const only = (userId: number) => ({ userIds: [userId] });

  async function hold(tx: Tx, modelId: number, turn: Turn): Promise<void> {
    const tokens = heldFor(turn);
    if (tokens > 0) {
      const [held] = await ledger.post(tx, [{ ...holdOf(turn), kind: 'hold', tokens }]);
      if (held?.ok === false) throw spendRefusal(held.refusal);
    }
    outbox.publish(tx, channels.room(modelId), toyEvents.joined, {}, only(turn.userId));
  }

  async function settle(tx: Tx, modelId: number, settlement: Settlement): Promise<void> {
    const { turn, usedMs, reason } = settlement;
    const tokens = turnCost(turn, usedMs);
    const shares = ledger.sharesOf('toy', modelId);
    const moves: Move[] = [];
    if (tokens > 0) moves.push({ ...holdOf(turn), kind: 'capture', tokens, shares });
    if (heldFor(turn) > 0) moves.push({ ...holdOf(turn), kind: 'release' });
    for (const move of moves) await ledger.mustPost(tx, move);
    if (tokens > 0) await tips.tellEarnings(tx, modelId);
    const receipt = { reason, tokens, returned: heldFor(turn) - tokens };
    outbox.publish(tx, channels.room(modelId), toyEvents.ended, receipt, only(turn.userId));
  }

  async function announce({ tx, toy, scene }: Visit, modelId: number, before: Toy): Promise<void> {
    const channel = channels.room(modelId);
    const nowMs = clock.now();
    const hasChanged = (read: (one: Toy) => unknown): boolean =>
      before.scene !== toy.scene || !isDeepStrictEqual(read(before), read(toy));

    toy.status = statusOf(toy, scene.control);
    if (!isDeepStrictEqual(before.status, toy.status)) {
      outbox.publish(tx, channel, toyEvents.status, toy.status);
      const isListed = scene.control?.isInPublic && canDo(toy, ['vibrate']);
      const control_rate = (isListed && scene.control?.pricePerMinute) || null;
      await browse.setRoomFeatures(tx, modelId, { control_rate });
    }
    if (hasChanged((one) => queueOf(one, nowMs)))
      outbox.publish(tx, channel, toyEvents.queue, queueOf(toy, nowMs), scene.audience);
    if (!hasChanged(({ playing, limits }) => playing && [playing, limits])) return;
    const playing = playingOf(toy, nowMs);
    const link = (toy.console ?? before.console)?.link;
    outbox.publish(tx, channel, toyEvents.playing, { playing }, scene.audience);
    if (link)
      outbox.publish(tx, channel, toyEvents.vibrate, { link, motion: playing }, only(modelId));
  }

  const visitIn: Desk['visitIn'] = async (tx, modelId, work) => {
    const before = (await findToy(tx, modelId)) ?? blankToy();
    const toy = { ...before };
    const send: Visit['send'] = async (happening, nowMs = clock.now()) => {
      const { state, context, effects } = step(toyControlMachine, toy, { ...happening, nowMs });
      Object.assign(toy, { state, context });
      for (const effect of effects) {
        if (effect.type === 'holdTokens') await hold(tx, modelId, effect.params);
        if (effect.type === 'settle') await settle(tx, modelId, effect.params);
        if (effect.type === 'play')
          toy.playing = effect.params && { ...effect.params, sinceMs: nowMs };
        if (effect.type === 'announceTurn') {
          const viewer = only(effect.params.userId);
          outbox.publish(tx, channels.room(modelId), toyEvents.started, {}, viewer);
        }
      }
    };
    const visit = { tx, toy, send, scene: await sceneOf(parts, tx, modelId) };
    await catchUp(visit);
    const result = await work(visit);
    await announce(visit, modelId, before);
    await storeToy(tx, modelId, toy);
    return result;
  };

  async function catchUp({ toy, scene, send }: Visit): Promise<void> {
    const heardMs = toy.console?.heardMs ?? Infinity;
    if (clock.now() >= heardMs + SILENCE_MS) {
      // Nobody pays for time after the console's last word.
      await send({ type: 'device.lost' }, heardMs);
      toy.console = null;
    }
    if (toy.scene !== scene.key) await send({ type: 'room.changed' });
    toy.scene = scene.key;
    await send({ type: 'deadline.passed' });
  }

  return {
    visitIn,
    visit: (modelId, work) => shows.inRoom(modelId, (tx) => visitIn(tx, modelId, work)),
  };
}

import type { ToyHappening } from '#machines/toys/toy-control.machine.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { toyRequests } from '#protocol/toys/events.ts';
import { toyRefusals } from '#protocol/toys/refusals.ts';
import { MAX_TURNS } from '#protocol/toys/rules.ts';
import type { User } from '#server/account/index.ts';
import { shownName } from '#server/apps/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import type { RoomPeer } from '#server/realtime/index.ts';
import type { Desk } from './desk.ts';
import type { ToyParts } from './parts.ts';
import { findToy, canDo } from './records.ts';
import type { Toy } from './tables.ts';

function memberOf({ visitor: { user } }: RoomPeer): User {
  if (!user) throw shellRefusals.login_required();
  return user;
}

const turnOf = ({ context: { controller, waiting } }: Toy, userId: number) =>
  [controller, ...waiting].find((turn) => turn?.userId === userId);

/** Viewers' turns at the controls. */
export function serveTurns({ platform, access, realtime }: ToyParts, desk: Desk): void {
  const { db, random, limiter } = platform;
  const { spend } = platform.settings(rateSettings);
  const turnIds = new WeakMap<RoomPeer, string>();

  realtime.room.handle(toyRequests.join, async (peer, { minutes, pricePerMinute }) => {
    const user = memberOf(peer);
    const { visitor, model } = peer;
    const turn = { minutes, pricePerMinute, userId: user.id, name: shownName(user) };
    const id = random.token(12);
    await limiter.take(`toy turns ${user.id}`, spend);
    if (!(await findToy(db.root, model.id))) throw toyRefusals.device_not_ready();
    await desk.visit(model.id, async ({ tx, toy, scene, send }) => {
      const { control, buyerId } = scene;
      const isOffered = buyerId ? control?.isInPrivate && buyerId === user.id : control?.isInPublic;
      if (!control || !isOffered || !scene.isOnAir || user.id === model.id)
        throw toyRefusals.control_unavailable();
      await access.requireRoom(tx, visitor, model.username, 'video');
      await access.requireRoom(tx, visitor, model.username, 'tip');
      if (!canDo(toy, ['vibrate'])) throw toyRefusals.device_not_ready();
      if (turnOf(toy, user.id)) throw toyRefusals.control_already_queued();
      if (toy.context.waiting.length >= MAX_TURNS) throw toyRefusals.toy_queue_full();
      if (minutes > control.maxMinutes)
        throw toyRefusals.control_too_long({ minutes: control.maxMinutes });
      const price = buyerId ? 0 : control.pricePerMinute;
      if (price !== pricePerMinute) throw spendRefusals.price_changed({ price });
      await send({ type: 'turn.join', turn: { ...turn, id } });
    });
    turnIds.set(peer, id);
  });

  /** Someone without a turn takes no lock, and changes nothing. */
  async function act(peer: RoomPeer, happening: (userId: number) => ToyHappening): Promise<void> {
    const { id: userId } = memberOf(peer);
    const toy = await findToy(db.root, peer.model.id);
    if (toy && turnOf(toy, userId))
      await desk.visit(peer.model.id, ({ send }) => send(happening(userId)));
  }

  realtime.room.handle(toyRequests.leave, (peer) =>
    act(peer, (userId) => ({ type: 'turn.leave', userId })),
  );
  realtime.room.handle(toyRequests.control, (peer, { strength }) =>
    act(peer, (userId) => ({
      type: 'turn.steer',
      userId,
      steering: { strength, pattern: 'steady' },
    })),
  );
  realtime.room.handle(toyRequests.pattern, (peer, steering) =>
    act(peer, (userId) => ({ type: 'turn.steer', userId, steering })),
  );
  realtime.room.handle(toyRequests.cruise, (peer, { isOn }) =>
    act(peer, (userId) => ({ type: isOn ? 'cruise.on' : 'cruise.off', userId })),
  );

  // A ban or a logout closes the socket too.
  realtime.room.onLeave(async (peer) => {
    const id = turnIds.get(peer);
    if (!id) return;
    await desk.visit(peer.model.id, async ({ toy: { context }, send }) => {
      const turn = [context.controller, ...context.waiting].find((one) => one?.id === id);
      if (turn) await send({ type: 'turn.leave', userId: turn.userId });
    });
  });
}

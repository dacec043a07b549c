import type { PayloadOf } from '#protocol/event.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { toyEvents, toyRequests } from '#protocol/toys/events.ts';
import type { RoomPeer } from '#server/realtime/index.ts';
import type { Desk } from './desk.ts';
import type { ToyParts } from './parts.ts';

type Heartbeat = PayloadOf<typeof toyRequests.heartbeat>;

/** Takes a console's heartbeat, and says whether the room's device is now that console's. */
export type Hear = (modelId: number, link: string, heartbeat: Heartbeat) => Promise<boolean>;

/** A room's device belongs to one console at a time, for as long as its socket is open. */
export function serveConsoles({ platform, realtime }: ToyParts, desk: Desk): Hear {
  const consoles = new WeakSet<RoomPeer>();

  const hear: Hear = (modelId, link, { device, isStopped }) =>
    desk.visit(modelId, async ({ toy, send }) => {
      if (toy.console && toy.console.link !== link) return false;
      if (!device?.connected) {
        await send({ type: 'device.lost' });
        toy.console = null;
        return false;
      }
      // What was sold for one of several toys must not run on without it.
      if (toy.console?.device.abilities.some((one) => !device.abilities.includes(one)))
        await send({ type: 'device.lost' });
      toy.console = { link, device, heardMs: platform.clock.now() };
      await send({ type: isStopped ? 'device.stopped' : 'device.ready' });
      return true;
    });

  realtime.room.handle(toyRequests.heartbeat, async (peer, heartbeat) => {
    if (peer.visitor.user?.id !== peer.model.id) throw shellRefusals.forbidden();
    consoles.add(peer);
    const isOurs = await hear(peer.model.id, peer.id, heartbeat);
    peer.send(toyEvents.heard, { link: isOurs ? peer.id : null });
  });

  realtime.room.onLeave(
    (peer) => consoles.has(peer) && hear(peer.model.id, peer.id, { device: null, isStopped: true }),
  );

  return hear;
}

import { toyEvents } from '#protocol/toys/events.ts';
import { toyRefusals } from '#protocol/toys/refusals.ts';
import { FIRST_LIMITS, MAX_REACTIONS } from '#protocol/toys/rules.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Desk } from './desk.ts';
import type { ToyParts } from './parts.ts';
import { findToy, canDo } from './records.ts';
import { sceneOf } from './scene.ts';

/** Carries out what the room's apps ask of its device, in the transaction that pays the tip. */
export function driveDevices(parts: ToyParts, desk: Desk): void {
  parts.apps.driveDevicesWith({
    async whyNot(tx, modelId, needs) {
      const toy = await findToy(tx, modelId);
      if (!toy || !canDo(toy, needs) || !(await sceneOf(parts, tx, modelId)).isOnAir)
        return toyRefusals.device_not_ready();
      const isFull = needs.includes('vibrate') && toy.context.reactions.length >= MAX_REACTIONS;
      return isFull ? toyRefusals.toy_queue_full() : undefined;
    },

    perform: (tx, modelId, acts) =>
      desk.visitIn(tx, modelId, async ({ toy, send }) => {
        const { outbox } = parts.platform;
        const link = toy.console?.link ?? '';
        const [channel, model] = [channels.room(modelId), { userIds: [modelId] }];
        const { maxSeconds } = toy.limits ?? FIRST_LIMITS;
        for (const act of acts) {
          if (act.kind === 'aim')
            outbox.publish(tx, channel, toyEvents.aim, { ...act, link }, model);
          if (act.kind === 'chime')
            outbox.publish(tx, channel, toyEvents.chime, { ...act, link }, model);
        }
        const reactions = acts
          .flatMap((act) => (act.kind === 'move' ? { ...act.motion, name: act.name } : []))
          .map((one) => ({ ...one, seconds: Math.min(one.seconds, maxSeconds) }))
          .slice(0, MAX_REACTIONS - toy.context.reactions.length);
        if (reactions.length > 0) await send({ type: 'tips.reacted', reactions });
      }),
  });
}

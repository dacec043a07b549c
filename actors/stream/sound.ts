import { fromCallback } from 'xstate';
import * as z from 'zod/mini';
import { soundMachine, type SoundEvent } from '#machines/stream/sound.machine.ts';
import { remembered } from './remembered.ts';
import type { Stage } from './stage.ts';

export const lastSound = remembered(
  'sound',
  z.object({ volume: z.number().check(z.gt(0), z.lte(1)), isOn: z.boolean() }),
  { volume: 1, isOn: false },
);

export function bindSound(stage: Stage): typeof soundMachine {
  return soundMachine.provide({
    actors: {
      watchBrowser: fromCallback(({ sendBack }) =>
        stage.onBlocked('sound', () => sendBack({ type: 'sound.blocked' } satisfies SoundEvent)),
      ),
    },
    actions: {
      applySound: (_, sound) => stage.setSound(sound),
      rememberSound: (_, sound) => lastSound.write(sound),
    },
  });
}

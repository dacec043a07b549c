import { fromTransition, type ActorRefFrom } from 'xstate';
import { playSoon } from '#actors/tips/sounds.ts';
import type { Tune } from '#actors/tips/tunes.ts';
import { SIMULATED_DEVICE } from '#protocol/toys/records.ts';
import { HOME_AIM, type Aim } from '#protocol/toys/rules.ts';
import { STILL, type Line, type Output } from './driver.ts';

export interface Dials extends Output {
  aim: Aim;
  rings: number;
}

/** What the simulated device is doing, for the console to show. */
export const dialsLogic = fromTransition(
  (dials: Dials, { change }: { type: 'dials.turn'; change: Partial<Dials> }) => ({
    ...dials,
    ...change,
  }),
  { ...STILL, aim: HOME_AIM, rings: 0 },
);
export type DialsActor = ActorRefFrom<typeof dialsLogic>;

const chimeOf = (seconds: number): Tune => ({
  ...{ wave: 'sine', beatSeconds: 0.5, ringSeconds: 0.5 },
  notes: Array.from({ length: seconds * 2 }, (_, beat) => (beat % 2 ? 0 : 4)),
});

/** Two motors and a camera mount that exist only as dials. Its chime is the computer's speaker. */
export function openSimulator(dials: DialsActor): Line {
  const turn = (change: Partial<Dials>): void => dials.send({ type: 'dials.turn', change });
  return {
    read: () => Promise.resolve(SIMULATED_DEVICE),
    set: (output) => Promise.resolve(turn(output)),
    perform(gesture) {
      if (gesture.kind === 'aim') return turn({ aim: gesture.aim });
      turn({ rings: dials.getSnapshot().context.rings + 1 });
      playSoon(chimeOf(gesture.seconds), 0.6);
    },
  };
}

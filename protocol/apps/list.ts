import type { RoomApp } from './app.ts';
import { announce } from './catalogue/announce.ts';
import { autoReset } from './catalogue/auto-reset.ts';
import { controlApp } from './catalogue/control-app.ts';
import { disturbSleep } from './catalogue/disturb-sleep.ts';
import { fillTheTank } from './catalogue/fill-the-tank.ts';
import { goalRace } from './catalogue/goal-race.ts';
import { lovense } from './catalogue/lovense.ts';
import { motorbunny } from './catalogue/motorbunny.ts';
import { multiGoal } from './catalogue/multi-goal.ts';
import { ohMiBod } from './catalogue/oh-mi-bod.ts';
import { ptzVoyeur } from './catalogue/ptz-voyeur.ts';
import { rocketman } from './catalogue/rocketman.ts';
import { rollTheDice } from './catalogue/roll-the-dice.ts';
import { scratchoff } from './catalogue/scratchoff.ts';
import { slotMachine } from './catalogue/slot-machine.ts';
import { spinTheWheel } from './catalogue/spin-the-wheel.ts';
import { tipGoal } from './catalogue/tip-goal.ts';
import { tipMenu } from './catalogue/tip-menu.ts';

/** Every app, in the order in which models are offered them. */
export const APPS: readonly RoomApp[] = [
  ...[tipGoal, autoReset, fillTheTank, goalRace, multiGoal],
  ...[spinTheWheel, slotMachine, rollTheDice, scratchoff, rocketman],
  ...[tipMenu, announce],
  ...[lovense, ohMiBod, motorbunny, controlApp],
  ...[ptzVoyeur, disturbSleep],
];

export const appWithId = (id: number): RoomApp | undefined => APPS.find((app) => app.id === id);

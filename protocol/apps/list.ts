import type { RoomApp } from './app.ts';
import { announce } from './catalogue/announce.ts';
import { autoReset } from './catalogue/auto-reset.ts';
import { fillTheTank } from './catalogue/fill-the-tank.ts';
import { goalRace } from './catalogue/goal-race.ts';
import { multiGoal } from './catalogue/multi-goal.ts';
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
];

export const appWithId = (id: number): RoomApp | undefined => APPS.find((app) => app.id === id);

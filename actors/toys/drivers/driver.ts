import type { Gesture } from '#machines/toys/toy-console.machine.ts';
import type { Device } from '#protocol/toys/records.ts';

/** Each is a percentage of what the toy can do. */
export interface Output {
  vibrate: number;
  rotate: number;
}

export const STILL: Output = { vibrate: 0, rotate: 0 };

/** An open line to a device. Any call that rejects ends it. */
export interface Line {
  read: () => Promise<Device>;
  /** It is repeated for as long as the toy is to run, so a driver may let it lapse. */
  set: (output: Output) => Promise<void>;
  /** For a device that can aim or chime. */
  perform?: (gesture: Gesture) => void;
  close?: () => Promise<void>;
}

export const ANSWER_MS = 3000;

/** The most that stays within the percentage, except that any percentage is felt. */
export const stepsOf = (percent: number, steps: number): number =>
  percent > 0 ? Math.max(1, Math.floor((percent * steps) / 100)) : 0;

/** Within what the server takes in a heartbeat. */
export function deviceOf(
  id: Device['id'],
  found: Device['toys'],
  abilities: Device['abilities'],
): Device {
  const toys = found
    .slice(0, 16)
    .map((toy) => ({ ...toy, id: toy.id.slice(0, 80), name: toy.name.slice(0, 80) }));
  const levels = toys.flatMap(({ battery }) => battery ?? []);
  const battery = levels.length > 0 ? Math.min(...levels) : null;
  return { id, toys, abilities, battery, connected: toys.length > 0 };
}

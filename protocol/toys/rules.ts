import * as z from 'zod/mini';
import { whole } from '../apps/app.ts';

export const ability = z.enum(['vibrate', 'rotate', 'aim', 'chime']);
export type Ability = z.output<typeof ability>;

export const DRIVERS = ['lovense', 'buttplug', 'simulator'] as const;
export type Driver = (typeof DRIVERS)[number];

export const PATTERN_STEP_MS = 500;
/** Each step is a percentage of the strength. A pattern repeats for as long as its motion lasts. */
export const PATTERN_STEPS = {
  steady: [100],
  pulse: [100, 0],
  wave: [20, 40, 60, 80, 100, 80, 60, 40],
  fireworks: [20, 35, 50, 100, 0, 100, 0, 0],
  earthquake: [100, 70, 100, 50, 100, 85],
};
export type Pattern = keyof typeof PATTERN_STEPS;
export const PATTERNS = Object.keys(PATTERN_STEPS) as Pattern[];

export const percent = whole(0, 100);
export const steering = z.object({ strength: percent, pattern: z.enum(PATTERNS) });
export type Steering = z.output<typeof steering>;

export const motion = z.extend(steering, { rotation: percent, seconds: z.number() });
export type Motion = z.output<typeof motion>;

/** Degrees from straight ahead, and a magnification. */
export const aim = z.object({ pan: whole(-170, 170), tilt: whole(-45, 45), zoom: whole(1, 10) });
export type Aim = z.output<typeof aim>;
export const HOME_AIM: Aim = { pan: 0, tilt: 0, zoom: 1 };

/** What an app asks of the room's device. */
export type Act =
  { kind: 'move'; motion: Motion } | { kind: 'aim'; aim: Aim } | { kind: 'chime'; seconds: number };

export const MAX_MOTION_SECONDS = 300;
export const limits = z.object({
  /** What an app's or a viewer's 100% becomes. */
  maxStrength: whole(5, 100),
  /** The longest that one tip runs the toy. */
  maxSeconds: whole(1, MAX_MOTION_SECONDS),
});
export type Limits = z.output<typeof limits>;
export const FIRST_LIMITS: Limits = { maxStrength: 50, maxSeconds: 30 };

export const HEARTBEAT_MS = 4000;
/** Either side takes the other for gone after this long without a word. */
export const SILENCE_MS = 15_000;
/** Without cruise control, a viewer's command lasts this long. */
export const NUDGE_SECONDS = 6;
export const MAX_REACTIONS = 50;
export const MAX_TURNS = 10;

export const scaled = (given: Motion, { maxStrength }: Limits): Motion => ({
  ...given,
  strength: Math.round((given.strength * maxStrength) / 100),
  rotation: Math.round((given.rotation * maxStrength) / 100),
});

export function strengthAt({ strength, pattern }: Steering, elapsedMs: number): number {
  const steps = PATTERN_STEPS[pattern];
  const step = steps[Math.floor(elapsedMs / PATTERN_STEP_MS) % steps.length] ?? 0;
  return Math.round((strength * step) / 100);
}

export interface TurnTerms {
  minutes: number;
  pricePerMinute: number;
}

/** Time is paid by the token: one that is begun counts whole. */
export const turnCost = ({ minutes, pricePerMinute }: TurnTerms, usedMs: number): number =>
  Math.ceil((pricePerMinute * Math.min(Math.max(usedMs, 0), minutes * 60_000)) / 60_000);

export const turnEnd = z.enum(['finished', 'left', 'stopped', 'disconnected', 'room_changed']);
export type TurnEnd = z.output<typeof turnEnd>;

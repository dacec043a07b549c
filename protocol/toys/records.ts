import * as z from 'zod/mini';
import { ability, DRIVERS, motion, type Ability } from './rules.ts';

const name = z.string().check(z.maxLength(80));
const battery = z.nullable(z.number().check(z.gte(0), z.lte(100)));

/** What the model's browser is connected to. Its `domain` and `httpsPort` never leave that browser. */
export const device = z.object({
  id: z.enum(DRIVERS),
  connected: z.boolean(),
  /** The lowest of its toys'. */
  battery,
  toys: z.array(z.object({ id: name, name, battery })).check(z.maxLength(16)),
  abilities: z.array(ability).check(z.maxLength(ability.options.length)),
});
export type Device = z.output<typeof device>;

export const SIMULATED_DEVICE: Device = {
  ...{ id: 'simulator', connected: true, battery: null, toys: [] },
  abilities: ability.options,
};

export const controlTerms = z.object({
  pricePerMinute: z.number(),
  maxMinutes: z.number(),
  isInPublic: z.boolean(),
  isInPrivate: z.boolean(),
});
export type ControlTerms = z.output<typeof controlTerms>;

/** What anyone in the room may know of its device. */
export const toyStatus = z.object({
  state: z.enum(['unplugged', 'stopped', 'ready']),
  isSimulated: z.boolean(),
  abilities: z.array(ability),
  maxStrength: z.number(),
  maxSeconds: z.number(),
  /** Null unless the control app runs. */
  control: z.nullable(controlTerms),
});
export type ToyStatus = z.output<typeof toyStatus>;

export const isAble = (
  toy: Pick<ToyStatus, 'state' | 'abilities'> | null | undefined,
  needs: readonly Ability[] = [],
): boolean => needs.every((need) => toy?.state === 'ready' && toy.abilities.includes(need));

export const toyQueue = z.object({
  controller: z.nullable(z.object({ name: z.string(), secondsLeft: z.number() })),
  waiting: z.array(z.object({ name: z.string(), minutes: z.number() })),
  /** Tips that have yet to run the toy. They go before the turns. */
  reactions: z.number(),
});
export type ToyQueue = z.output<typeof toyQueue>;

export const playing = z.nullable(z.extend(motion, { name: z.string() }));
export type Playing = z.output<typeof playing>;

import type {
  AnyEventObject,
  AnyStateMachine,
  ContextFrom,
  EventFromLogic,
  InputFrom,
  OutputFrom,
  StateValueFrom,
  TagsFrom,
} from 'xstate';

export type OneOrMore<T> = T | readonly T[];

export const listOf = <T>(items: OneOrMore<T> | undefined): readonly T[] =>
  items === undefined ? [] : Array.isArray(items) ? (items as T[]) : [items as T];

/** Something that a chart did to the outside world. */
export interface Deed {
  kind: 'call' | 'activity' | 'effect' | 'emit' | 'send';
  /** The name in `setup()`, or the type of the event that was emitted or sent. */
  name: string;
  /** The input of a call or activity, the parameters of an effect, or the event. */
  params: unknown;
}

/** What a check sees after one step. */
export interface Seen<Context = unknown, Event = AnyEventObject, Path = string, Tag = string> {
  /** The name of the sample input that the path began with. */
  input: string;
  /** The step's id, such as `tip.send:small`, `sendTip.done:ok` or `after:retry`. */
  step: string;
  /** The step's event. A call's answer is in `event.output` or `event.error`. */
  event: AnyEventObject;
  before: Context;
  context: Context;
  /** What a finished chart hands to its parent. */
  output: unknown;
  was: (state: Path) => boolean;
  is: (state: Path) => boolean;
  /** What a view reads: `hasTag` and `can`. */
  shows: (tag: Tag) => boolean;
  can: (event: Event) => boolean;
  /** Whether this call is pending or this activity is running. */
  runs: (name: string) => boolean;
  /** Whether this delay is counting down. */
  waits: (delay: string) => boolean;
  /** Whether this step made the deed, with parameters that include `params` if those are given. */
  did: (name: string, params?: unknown) => boolean;
  /** How often the whole path has made the deed. */
  count: (name: string) => number;
  /** The parameters of each time that the whole path has made the deed, oldest first. */
  all: <Params = Record<string, unknown>>(name: string) => Params[];
}

/** What is known before a step is taken, and so may decide whether a rule applies to it. */
export type Premise<S extends Seen<unknown, never, never, never>> = Pick<
  S,
  'input' | 'step' | 'event' | 'before' | 'was'
>;

/** A sample, or a function that makes it from the context. `SKIP` means "cannot happen now". */
export type Sample<T, Context> = Spelled<T> | ((context: Context) => T | typeof SKIP);
/** In a union, `unknown` would swallow the function and with it the type of its parameter. */
type Spelled<T> = unknown extends T ? NonNullable<unknown> | null | undefined : T;
export const SKIP = Symbol('skip');

export interface Rule<S extends Seen<unknown, never, never, never> = Seen, Path = string> {
  /** The state before the step. Several mean "any of these"; none means "any state". */
  given?: OneOrMore<Path>;
  /** A step id, with or without its `:sample`, or `start`. Several mean "any of these". */
  when: OneOrMore<string>;
  if?: (premise: Premise<S>) => boolean;
  /** The state after the step. Several mean "all of these". */
  then: OneOrMore<Path> | 'same';
  /** Deeds that the step must make. An empty list means that it makes none. */
  does?: OneOrMore<string>;
  never?: OneOrMore<string>;
  check?: (seen: S) => boolean;
}

/** What the outside sees in a state. `shows` and `runs` add to the ancestors', and are exact. */
export interface StateCheck<S = Seen, Tag = string, Source = string> {
  shows?: OneOrMore<Tag>;
  runs?: OneOrMore<Source>;
  check?: (seen: S) => boolean;
}

/** A call (a promise), or an activity or child chart that runs while a state is active. */
export interface CallSamples<Output = unknown, Context = unknown, EventType = string> {
  words?: string;
  outputs?: Record<string, Sample<Output, Context>>;
  /** A call also gets `timeout`, and `failed` when no error is named. */
  errors?: Record<string, unknown>;
  /** Events that arrive only while this activity runs. */
  sends?: readonly EventType[];
}

export interface Delay<Context = unknown> {
  words: string;
  /** The length that the specification gives. Write the number, not the chart's constant. */
  ms: number | ((context: Context) => number);
}

interface About {
  title: string;
  area: string;
  side: 'client' | 'server';
  /** Plain words for events. The default is the event's type. */
  words?: Record<string, string>;
  /** The effects, calls and events that move money. */
  money?: readonly string[];
  /** Other charts, by id, or parties such as 'API', each with what is said to it. */
  talksTo?: Record<string, string>;
  /** The ids of the charts that this one, or its page, starts. */
  starts?: readonly string[];
}

/** A registry entry, with its machine's types erased. */
export interface Chart extends About {
  id: string;
  machine: AnyStateMachine;
  inputs: Record<string, unknown>;
  events: Record<string, Record<string, unknown> | 'raised'>;
  calls: Record<string, CallSamples>;
  guards: Record<string, string>;
  delays: Record<string, Delay>;
  effects: Record<string, string>;
  view: (context: unknown) => unknown;
  deadEnds: Record<string, string>;
  states: Record<string, StateCheck>;
  rules: Record<string, OneOrMore<Rule>>;
  invariants: Record<string, (seen: Seen) => boolean>;
}

type PathsOf<Value> = Value extends string
  ? Value
  : { [K in keyof Value & string]-?: K | `${K}.${PathsOf<NonNullable<Value[K]>>}` }[keyof Value &
      string];
type PathOf<M extends AnyStateMachine> = PathsOf<StateValueFrom<M>>;
type SeenIn<M extends AnyStateMachine> = Seen<
  ContextFrom<M>,
  EventFromLogic<M>,
  PathOf<M>,
  TagsFrom<M>
>;
type Payload<Event, Type> = Event extends { type: infer Types }
  ? Type extends Types
    ? Omit<Event, 'type'>
    : never
  : never;
type EventSamples<M extends AnyStateMachine> = {
  [Type in EventFromLogic<M>['type']]?:
    Record<string, Sample<Payload<EventFromLogic<M>, Type>, ContextFrom<M>>> | 'raised';
};
type ActorsOf<M extends AnyStateMachine> = Parameters<M['provide']>[0] extends { actors?: infer A }
  ? NonNullable<A>
  : never;

/** A registry entry as it is written. docs/adding-a-chart.md explains each field. */
export interface ChartEntry<M extends AnyStateMachine> extends About {
  inputs?: Record<string, InputFrom<M>>;
  /** Named payloads. An event without a payload needs none; 'raised' marks an internal event. */
  events?: EventSamples<M>;
  calls?: {
    [Source in keyof ActorsOf<M>]?: CallSamples<
      OutputFrom<NonNullable<ActorsOf<M>[Source]>>,
      ContextFrom<M>,
      EventFromLogic<M>['type']
    >;
  };
  guards?: Record<string, string>;
  delays?: Record<string, Delay<ContextFrom<M>>>;
  effects?: Record<string, string>;
  /** The finite part of the context that decides what happens next. The default is all of it. */
  view?: (context: ContextFrom<M>) => unknown;
  /** States that are meant never to be left, with the reason. Final states need no entry. */
  deadEnds?: Partial<Record<PathOf<M>, string>>;
  /** `*` stands for every state. */
  states: Partial<Record<PathOf<M> | '*', StateCheck<SeenIn<M>, TagsFrom<M>, keyof ActorsOf<M>>>>;
  /** Sentences of the specification, each with the steps that it decides. */
  rules: Record<string, OneOrMore<Rule<SeenIn<M>, PathOf<M>>>>;
  /** Sentences of the specification that hold after every step of every path. */
  invariants: Record<string, (seen: SeenIn<M>) => boolean>;
}

export function defineChart<M extends AnyStateMachine>(
  machine: M,
  entry: NoInfer<ChartEntry<M>>,
): Chart {
  const defaults = {
    inputs: { default: undefined },
    view: (context: unknown) => context,
    ...{ events: {}, calls: {}, guards: {}, delays: {}, effects: {}, deadEnds: {} },
  };
  return { id: machine.id, machine, ...defaults, ...entry } as unknown as Chart;
}

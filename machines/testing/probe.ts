import { not, type AnyMachineSnapshot, type AnyStateMachine, type InspectionEvent } from 'xstate';
import type { AnyActorLogic, AnyStateNode } from 'xstate';
import { listOf, type Deed } from './chart.ts';
import { effectsOf, nameOf, operandsOf, transitionsOf } from './definition.ts';

/** What happened during one step. */
export interface Trace {
  /** The ids of the transitions taken, in order. */
  taken: string[];
  /** The ids of the states that were active at some moment, however briefly. */
  visited: Set<string>;
  /** Each answer of a guard, as an `outcomeId`, by transition and by the guard's name. */
  outcomes: Set<string>;
  deeds: Deed[];
}

export const outcomeId = (subject: string, answer: boolean): string => `${subject}=${answer}`;

/** A copy of a machine that reaches nothing outside, and notes what it does in `trace`. */
export interface Probe {
  machine: AnyStateMachine;
  trace: Trace;
  /** Begins the trace of the next step. */
  reset: () => void;
  inspect: (event: InspectionEvent) => void;
  /** The name of the delay behind a delayed event. */
  delayOf: (eventType: string, ms: number) => string;
}

/** Far more than any chart needs. Without a limit, a loop of `always` would hang the tests. */
const MAX_MICROSTEPS = 200;

const emptyTrace = (): Trace => ({ taken: [], visited: new Set(), outcomes: new Set(), deeds: [] });

type Check = (snapshot: unknown, args: unknown, guard: unknown) => boolean;
const builtIn = (check: Check, guards?: unknown[]) => Object.assign(() => false, { check, guards });
const negation = (not(() => true) as unknown as { check: Check }).check;

export function probeOf(original: AnyStateMachine, stub: (source: string) => AnyActorLogic): Probe {
  const delayNames = new Map<number, string>();
  const { actors, delays } = original.implementations;
  const each = <T>(names: string[], make: (name: string) => T): Record<string, T> =>
    Object.fromEntries(names.map((name) => [name, make(name)]));

  const machine = original.provide({
    actors: each(Object.keys(actors), stub),
    actions: each(effectsOf(original), (name) => (_: unknown, params: unknown) => {
      probe.trace.deeds.push({ kind: 'effect', name, params });
    }),
    delays: each(Object.keys(delays), (name) => (...args: unknown[]) => {
      const delay = delays[name] as number | ((...args: unknown[]) => number);
      const ms = typeof delay === 'number' ? delay : delay(...args);
      delayNames.set(ms, name);
      return ms;
    }),
  });
  machine.options = { ...machine.options, maxIterations: MAX_MICROSTEPS };

  const noting = (subject: string, guard: unknown): unknown =>
    builtIn((snapshot, args) => {
      const answer = !negation(snapshot, args, { guards: [guard] });
      probe.trace.outcomes.add(outcomeId(subject, answer));
      return answer;
    });
  const notingNames = (guard: unknown): unknown => {
    const name = nameOf(guard);
    if (name !== undefined) return noting(name, guard);
    const operands = operandsOf(guard);
    if (operands.length === 0) return guard;
    return builtIn((guard as { check: Check }).check, operands.map(notingNames));
  };

  const transitions = transitionsOf(machine);
  const ids = new Map<unknown, string>(transitions.map(({ definition, id }) => [definition, id]));
  for (const { definition, id } of transitions) {
    if (definition.guard)
      Object.assign(definition, { guard: noting(id, notingNames(definition.guard)) });
  }

  const visit = (node: AnyStateNode | undefined): void => {
    if (!node) return;
    probe.trace.visited.add(node.id);
    visit(node.parent);
  };

  const probe: Probe = {
    machine,
    trace: emptyTrace(),
    reset: () => (probe.trace = emptyTrace()),
    inspect(event) {
      if (event.type !== '@xstate.microstep') return;
      for (const transition of event._transitions) {
        probe.trace.taken.push(...listOf(ids.get(transition)));
        visit(transition.source);
      }
      (event.snapshot as AnyMachineSnapshot)._nodes.forEach(visit);
    },
    delayOf: (eventType, ms) =>
      transitions.find(
        ({ definition }) => 'delay' in definition && definition.eventType === eventType,
      )?.trigger.name ??
      delayNames.get(ms) ??
      String(ms),
  };
  return probe;
}

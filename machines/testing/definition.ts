import { fromPromise, type AnyStateMachine, type AnyStateNode } from 'xstate';
import type { AnyTransitionDefinition } from 'xstate';
import { listOf, type Chart } from './chart.ts';

/** What sets a transition off. `name` is an event type, a call, a delay or a state's path. */
export interface Trigger {
  kind: 'event' | 'done' | 'error' | 'after' | 'always' | 'finished';
  name: string;
}

export interface TransitionInfo {
  /** `source/event/position`, the position being among the alternatives for that event. */
  id: string;
  source: AnyStateNode;
  trigger: Trigger;
  definition: AnyTransitionDefinition;
}

/** The root and everything under it, in the order written. A state's id is its `id`. */
export function nodesOf(machine: AnyStateMachine): AnyStateNode[] {
  const below = (node: AnyStateNode): AnyStateNode[] => [
    node,
    ...Object.values(node.states).flatMap(below),
  ];
  return below(machine.root);
}

/** The states that coverage counts: neither the root nor history markers. */
export function statesOf(machine: AnyStateMachine): AnyStateNode[] {
  return nodesOf(machine).filter((node) => node.parent && node.type !== 'history');
}

/** How registry entries name a state: `watching.preview`. */
export const pathOf = (node: AnyStateNode): string => node.path.join('.');

export function transitionsOf(machine: AnyStateMachine): TransitionInfo[] {
  return nodesOf(machine).flatMap((source) =>
    [...source.transitions.values(), source.always ?? []].flatMap((alternatives) =>
      alternatives.map((definition, position) => ({
        id: `${source.id}/${definition.eventType || 'always'}/${position}`,
        source,
        trigger: triggerOf(source, definition),
        definition,
      })),
    ),
  );
}

function triggerOf(source: AnyStateNode, definition: AnyTransitionDefinition): Trigger {
  const eventType = definition.eventType as string;
  if (!eventType) return { kind: 'always', name: '' };
  if ('delay' in definition) return { kind: 'after', name: String(definition.delay) };
  if (eventType.startsWith('xstate.done.state.')) return { kind: 'finished', name: pathOf(source) };
  for (const kind of ['done', 'error'] as const) {
    const call = source.invoke.find(({ id }) => eventType === `xstate.${kind}.actor.${id}`);
    if (call) return { kind, name: call.src as string };
  }
  return { kind: 'event', name: eventType };
}

const promiseTransition = String(fromPromise(() => Promise.resolve()).transition);

/** Tells a call from an activity or a child chart. XState gives actor logic no kind to read. */
export function isCall(machine: AnyStateMachine, source: string): boolean {
  const logic = machine.implementations.actors[source] as { transition?: unknown } | undefined;
  return String(logic?.transition) === promiseTransition;
}

/** The name of a guard or an action. One that is written in place has none. */
export function nameOf(reference: unknown): string | undefined {
  if (typeof reference === 'string') return reference;
  return typeof reference === 'object' ? (reference as { type: string }).type : undefined;
}

/** The operands of `and`, `or` and `not`. Any other guard has none. */
export const operandsOf = (guard: unknown): unknown[] =>
  (guard as { guards?: unknown[] } | undefined)?.guards ?? [];

/** The simple guards that a guard is made of. */
export function leavesOf(guard: unknown): unknown[] {
  if (guard === undefined) return [];
  const operands = operandsOf(guard);
  return operands.length > 0 ? operands.flatMap(leavesOf) : [guard];
}

/** A guard in plain words, with its `and`, `or` and `not`. */
export function guardWords(chart: Chart, guard: unknown): string {
  const name = nameOf(guard);
  if (name !== undefined) return chart.guards[name] ?? name;
  const { stateValue } = guard as { stateValue?: unknown };
  if (stateValue) return `in ${JSON.stringify(stateValue).replace(/["{}#]/g, '')}`;
  const operands = operandsOf(guard).map((operand) => {
    const words = guardWords(chart, operand);
    return operandsOf(operand).length > 1 ? `(${words})` : words;
  });
  const operator = operatorOf(guard);
  return operator === 'not' ? `not: ${operands.join('')}` : operands.join(` ${operator} `);
}

/** Asks a combinator for its truth table, as a minifier may have taken its name. */
function operatorOf(guard: unknown): 'and' | 'or' | 'not' {
  const { check } = guard as { check?: (snapshot: object, args: object, of: object) => boolean };
  const answer = (...guards: (() => boolean)[]): boolean => check?.({}, {}, { guards }) ?? false;
  const [yes, no] = [() => true, () => false];
  if (answer(no)) return 'not';
  return answer(yes, no) ? 'or' : 'and';
}

/** The names of the actions in `setup()` that act on the outside world. */
export function effectsOf(machine: AnyStateMachine): string[] {
  return Object.entries(machine.implementations.actions as Record<string, object>)
    .filter(([, action]) => !('resolve' in action))
    .map(([name]) => name);
}

/** Whether a transition's event, its actions or what the states that it enters start, move money. */
export function movesMoney(chart: Chart, { trigger, definition }: TransitionInfo): boolean {
  const entered = listOf(definition.target).flatMap(enteredWith);
  const names = [
    trigger.kind === 'event' ? trigger.name : undefined,
    ...definition.actions.map(nameOf),
    ...entered.flatMap((node) => [...node.entry, ...node.invoke.map(({ src }) => src)].map(nameOf)),
  ];
  return listOf(chart.money).some((name) => names.includes(name));
}

function enteredWith(node: AnyStateNode): AnyStateNode[] {
  const children = node.type === 'parallel' ? Object.values(node.states) : node.initial.target;
  return [node, ...children.flatMap(enteredWith)];
}

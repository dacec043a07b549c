import type { AnyStateNode } from 'xstate';
import { listOf, type Chart } from '#machines/testing/chart.ts';
import {
  effectsOf,
  guardWords,
  leavesOf,
  movesMoney,
  nameOf,
  nodesOf,
  transitionsOf,
  type TransitionInfo,
} from '#machines/testing/definition.ts';
import type { ChartGraph, GraphState, GraphTransition } from './graph.ts';
import { capitalised, durationInWords, spelledOut } from './words.ts';

/** Turns a registry entry into plain data and plain words. */
export function describeChart(chart: Chart): ChartGraph {
  const transitions = transitionsOf(chart.machine);
  return {
    id: chart.id,
    title: chart.title,
    area: chart.area,
    side: chart.side,
    states: nodesOf(chart.machine).map((node) => describeState(chart, node)),
    transitions: transitions.map((info) => describeTransition(chart, info, transitions)),
    invariants: Object.keys(chart.invariants),
    scenarios: Object.keys(chart.rules),
  };
}

export const callInWords = (chart: Chart, source: string): string =>
  capitalised(chart.calls[source]?.words ?? spelledOut(source));

export const effectInWords = (chart: Chart, name: string): string =>
  chart.effects[name] ?? spelledOut(name);

export const eventInWords = (chart: Chart, type: string): string =>
  capitalised(chart.words?.[type] ?? spelledOut(type));

/** The id of the chart that an invoked actor is, if it is one. */
export function childChartOf(chart: Chart, source: string): string | undefined {
  const logic = chart.machine.implementations.actors[source] as { id?: string } | undefined;
  if (logic && 'root' in logic) return logic.id;
  // A child that actors/ binds is only a placeholder here, under the chart's name.
  return chart.starts?.find((id) => id === source);
}

/** Bookkeeping is left out, unless the registry entry gives it words. */
function effectsInWords(chart: Chart, actions: readonly unknown[]): string[] {
  const outward = effectsOf(chart.machine);
  return actions
    .flatMap((action) => nameOf(action) ?? [])
    .filter((name) => name in chart.effects || outward.includes(name))
    .map((name) => effectInWords(chart, name));
}

function describeState(chart: Chart, node: AnyStateNode): GraphState {
  const sources = node.invoke.map(({ src }) => src);
  const work = [...node.entry, ...node.exit, ...sources].map(nameOf);
  return {
    id: node.id,
    key: node.key,
    parent: node.parent?.id,
    kind: node.type,
    name: capitalised(spelledOut(node.key)),
    description: node.description ?? '',
    initial: node.type === 'compound' ? node.initial.target[0]?.id : undefined,
    entry: effectsInWords(chart, node.entry),
    exit: effectsInWords(chart, node.exit),
    calls: node.invoke.map(({ id, src }) => ({
      id,
      words: callInWords(chart, src as string),
      chart: childChartOf(chart, src as string),
    })),
    tags: node.tags,
    money: listOf(chart.money).some((name) => work.includes(name)),
  };
}

function describeTransition(
  chart: Chart,
  info: TransitionInfo,
  all: TransitionInfo[],
): GraphTransition {
  const { id, source, trigger, definition } = info;
  const rivals = all.filter(
    (other) => other.source === source && other.definition.eventType === definition.eventType,
  );
  const { guards, delays } = chart.machine.implementations as Record<'guards' | 'delays', Named>;
  return {
    id,
    source: source.id,
    targets: definition.target?.map((target) => target.id) ?? [],
    event: definition.eventType as string,
    ...causeOf(chart, info),
    condition: conditionOf(chart, rivals, rivals.indexOf(info)),
    effects: effectsInWords(chart, definition.actions),
    description: definition.description ?? '',
    money: movesMoney(chart, info),
    restarts: definition.reenter,
    code: {
      guard: leavesOf(definition.guard)
        .map((leaf) => codeOf(guards[nameOf(leaf) ?? '']))
        .join('; '),
      actions: definition.actions.map((action) => nameOf(action) ?? '(unnamed)').join(', '),
      delay: trigger.kind === 'after' ? codeOf(delays[trigger.name]) : '',
    },
  };
}

type Named = Record<string, unknown>;

const codeOf = (implementation: unknown): string =>
  typeof implementation === 'function' ? String(implementation).replace(/\s+/g, ' ') : '';

/** The first alternative that holds wins, so a longer list of them is numbered. */
function conditionOf(chart: Chart, rivals: TransitionInfo[], place: number): string {
  const guards = rivals.map(({ definition: { guard } }) => guard && guardWords(chart, guard));
  const own = guards[place] && `if ${guards[place]}`;
  if (rivals.length > 2) return `${place + 1}. ${own ?? 'otherwise'}`;
  if (place === 0) return own ?? '';
  if (own) return `otherwise, ${own}`;
  // "Unless" explains more when the other arrow is far away, but makes a riddle of a negative.
  return /\b(no|not|nobody|nothing)\b/.test(guards[0] ?? '') ? 'otherwise' : `unless ${guards[0]}`;
}

function causeOf(
  chart: Chart,
  { source, trigger: { kind, name } }: TransitionInfo,
): Pick<GraphTransition, 'cause' | 'trigger'> {
  const call = `“${callInWords(chart, name)}”`;
  switch (kind) {
    case 'event':
      return {
        cause: 'event',
        trigger: name === '*' ? 'Anything else' : eventInWords(chart, name),
      };
    case 'done':
      return { cause: 'success', trigger: `${call} succeeds` };
    case 'error':
      return { cause: 'failure', trigger: `${call} fails` };
    case 'finished':
      return {
        cause: 'success',
        trigger: `“${capitalised(spelledOut(source.key))}” reaches its end`,
      };
    case 'always':
      return { cause: 'automatic', trigger: 'Automatically' };
    case 'after':
      return { cause: 'delay', trigger: delayInWords(chart, name) };
  }
}

/** The length comes from the machine, so the picture shows what ships. */
export function delayInWords(
  chart: Chart,
  name: string,
  ms = (chart.machine.implementations.delays as Named)[name] ?? Number(name),
): string {
  const words = chart.delays[name]?.words ?? spelledOut(name);
  if (typeof ms !== 'number' || Number.isNaN(ms)) return `After ${words}`;
  const duration = durationInWords(ms);
  const addsNothing = name === String(ms) || /^\S+ (second|minute|hour|day)s?$/.test(words);
  if (addsNothing) return `After ${duration}`;
  return words.includes(duration) ? `After ${words}` : `After ${duration} (${words})`;
}

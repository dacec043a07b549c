import { listOf, type Chart } from './chart.ts';
import { effectsOf, isCall, leavesOf, nameOf, nodesOf, pathOf } from './definition.ts';
import { statesOf, transitionsOf } from './definition.ts';
import type { Problem } from './problem.ts';

/** What can be found wrong by reading a chart and its entry, without running either. */
export function lint(chart: Chart): Problem[] {
  const problems = (kind: Problem['kind'], messages: Iterable<string>): Problem[] =>
    [...new Set(messages)].map((message) => ({ kind, message }));
  return [...problems('structure', flawsOf(chart)), ...problems('entry', gapsOf(chart))];
}

function* flawsOf({ machine, side }: Chart): Generator<string> {
  if (!machine.root.description) yield 'The chart has no description. Say what it is for.';
  for (const state of statesOf(machine)) {
    if (!state.description) yield `State "${pathOf(state)}" has no description.`;
  }
  for (const node of nodesOf(machine)) {
    const where = node.parent ? `"${pathOf(node)}"` : 'the root';
    if (side === 'server' && node.invoke.length + node.after.length > 0) {
      yield `A server chart is a pure step, but ${where} has \`invoke\` or \`after\`.`;
    }
    for (const { id, src } of listOf(node.config.invoke as { id?: string; src: unknown }[])) {
      if (!id || typeof src !== 'string') {
        yield `An invoke in ${where} needs an \`id\`, and a \`src\` that is named in setup().`;
        continue;
      }
      const branches = node.transitions.get(`xstate.error.actor.${id}`) ?? [];
      if (isCall(machine, src) && !branches.some(({ guard }) => !guard)) {
        yield `Call "${src}" in ${where} has no failure branch. Add an \`onError\` without a guard.`;
      }
    }
  }
}

function* gapsOf(chart: Chart): Generator<string> {
  const { machine } = chart;
  for (const { id, definition, trigger } of transitionsOf(machine)) {
    for (const leaf of leavesOf(definition.guard)) {
      const name = nameOf(leaf);
      if (name === undefined && !('stateValue' in (leaf as object))) {
        yield `The guard of ${id} has no name. Move it into setup({ guards }).`;
      } else if (name !== undefined && !chart.guards[name]) {
        yield `Guard "${name}" has no words. Add guards: { ${name}: '…' }.`;
      }
    }
    if (trigger.kind === 'after' && !(trigger.name in machine.implementations.delays)) {
      yield `The delay of ${id} has no name. Move it into setup({ delays }).`;
    }
    if (trigger.name.startsWith('xstate.snapshot.')) {
      yield `${id} reads a child's snapshot, which a stub lacks. Have the child send an event.`;
    }
  }

  const paths = new Set(['*', 'same', ...statesOf(machine).map(pathOf)]);
  const rules = Object.values(chart.rules).flatMap(listOf);
  const named = rules.flatMap(({ given, then }) => [...listOf(given), ...listOf(then)]);
  for (const path of [...named, ...Object.keys(chart.states), ...Object.keys(chart.deadEnds)]) {
    if (!paths.has(path)) yield `The entry names "${path}", which is no state.`;
  }
  const sources = Object.keys(machine.implementations.actors);
  for (const name of listOf(chart.money)) {
    if (![...sources, ...effectsOf(machine), ...(machine.events as string[])].includes(name)) {
      yield `\`money\` names "${name}", which is no call, effect or event of this chart.`;
    }
  }
  if (Object.keys(chart.invariants).length === 0) {
    yield 'There is no invariant. Add something that the specification says is always true.';
  }
}

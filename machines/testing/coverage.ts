import type { AnyStateNode } from 'xstate';
import { listOf, type Chart } from './chart.ts';
import { leavesOf, nameOf, pathOf, statesOf, transitionsOf } from './definition.ts';
import type { TransitionInfo } from './definition.ts';
import { isStep, type NamedRule } from './expectations.ts';
import { outcomeId } from './probe.ts';
import { textOf, type Problem } from './problem.ts';
import { isIn, placeOf } from './seen.ts';
import { walkOf, type Position } from './walker.ts';

/** The ids of what there is to cover, or of what was covered. */
export interface Coverage {
  states: string[];
  transitions: string[];
  /** Both answers of each guarded transition, and of each named guard. */
  outcomes: string[];
}

/** Read from the definition, so that what no path reaches still counts. */
export function totalsOf({ machine }: Chart): Coverage {
  const transitions = transitionsOf(machine);
  const subjects = transitions
    .filter(({ definition }) => definition.guard)
    .flatMap(({ id, definition }) => [
      id,
      ...leavesOf(definition.guard).flatMap((leaf) => nameOf(leaf) ?? []),
    ]);
  return {
    states: statesOf(machine).map(({ id }) => id),
    transitions: transitions.map(({ id }) => id),
    outcomes: [...new Set(subjects)].flatMap((id) => [outcomeId(id, true), outcomeId(id, false)]),
  };
}

export function coverageOf(totals: Coverage, positions: Position[]): Coverage {
  const among = (ids: string[], of: (position: Position) => Iterable<string>): string[] => {
    const met = new Set<string>();
    for (const position of positions) for (const id of of(position)) met.add(id);
    return ids.filter((id) => met.has(id));
  };
  return {
    states: among(totals.states, ({ visited }) => visited),
    transitions: among(totals.transitions, ({ taken }) => taken),
    outcomes: among(totals.outcomes, ({ outcomes }) => outcomes),
  };
}

export function gapsIn(totals: Coverage, covered: Coverage): Problem[] {
  const missed = (key: keyof Coverage): string[] =>
    totals[key].filter((id) => !covered[key].includes(id));
  const advice =
    'Add a sample that leads there, check that `view` keeps what guards read, or remove it.';
  const untaken = missed('transitions');
  const messages = [
    ...missed('states').map((id) => `State ${id} is unreachable. ${advice}`),
    ...untaken.map((id) => `Transition ${id} is never taken. ${advice}`),
    ...missed('outcomes')
      .map((outcome) => outcome.split('='))
      .filter(([id = '']) => !untaken.includes(id))
      .map(
        ([id, answer]) =>
          `The guard ${id} is never ${answer}. Add a sample that makes it so, or remove the guard.`,
      ),
  ];
  return messages.map((message) => ({ kind: 'structure', message }));
}

/** States that are entered and never left, although they have siblings to go to. */
export function deadEndsIn(chart: Chart, positions: Position[]): Problem[] {
  const entered = new Map<AnyStateNode, Position>();
  const left = new Set<AnyStateNode>();
  for (const position of positions) {
    const { _nodes: active, status } = position.snapshot;
    if (status === 'error') continue;
    for (const node of active)
      if (status === 'active' && !entered.has(node)) entered.set(node, position);
    for (const node of position.previous?.snapshot._nodes ?? []) {
      if (status === 'done' || !active.includes(node)) left.add(node);
    }
  }
  const hasSiblings = ({ parent }: AnyStateNode): boolean =>
    !!parent &&
    ((parent.type === 'compound' && Object.keys(parent.states).length > 1) || hasSiblings(parent));
  const stuck = [...entered].filter(
    ([node]) => node.type === 'atomic' && hasSiblings(node) && !left.has(node),
  );

  const unintended = stuck
    .filter(([node]) => !chart.deadEnds[pathOf(node)])
    .map(([node, position]): Problem => ({
      kind: 'structure',
      message: `State "${pathOf(node)}" is a dead end. Give it a way out, or add deadEnds: { '${pathOf(node)}': 'why' }.`,
      walk: walkOf(position),
    }));
  const untrue = [...left]
    .filter((node) => chart.deadEnds[pathOf(node)])
    .map((node): Problem => ({
      kind: 'entry',
      message: `"${pathOf(node)}" can be left. Remove it from \`deadEnds\`.`,
    }));
  return [...unintended, ...untrue];
}

/** The ids of the parts of rules that a step exercised: each `when`, and each `given`. */
export function partsExercised(
  rules: NamedRule[],
  applied: NamedRule[],
  position: Position,
): string[] {
  return applied.flatMap((rule) =>
    [
      ...listOf(rule.when).filter((when) => isStep(when, position.step)),
      ...listOf(rule.given).filter((path) => isIn(position.previous, path)),
    ].map((part) => `${rules.indexOf(rule)} ${part}`),
  );
}

export function idleRules(
  rules: NamedRule[],
  exercised: Set<string>,
  stepIds: Set<string>,
): Problem[] {
  return rules.flatMap((rule, index) => {
    const isIdle = (part: string): boolean => !exercised.has(`${index} ${part}`);
    const idle = [...listOf(rule.given), ...listOf(rule.when)].filter(isIdle);
    if (idle.length === 0) return [];
    const isUnknown = (when: string): boolean => ![...stepIds].some((id) => id.startsWith(when));
    const advice = listOf(rule.when).some(isUnknown)
      ? `The steps are: ${[...stepIds].join(', ')}.`
      : 'Add a sample that gets there, or narrow the rule.';
    return {
      kind: 'entry',
      message: `Rule "${rule.sentence}" is never exercised for ${textOf(idle)}. ${advice}`,
    };
  });
}

const lineOf = (node: AnyStateNode | undefined): AnyStateNode[] =>
  node ? [node, ...lineOf(node.parent)] : [];

/** Whether a rule would notice that the transition had gone, or led elsewhere. */
function decides(rule: NamedRule, { source, definition }: TransitionInfo): boolean {
  const [target] = listOf(definition.target);
  if (!target)
    return definition.actions.length === 0 || !!rule.check || listOf(rule.does).length > 0;
  if (rule.check || rule.then === 'same') return true;
  return statesOf(source.machine)
    .filter((state) => listOf(rule.then).includes(pathOf(state)))
    .some((state) => {
      const shared = lineOf(target).find((node) => lineOf(state).includes(node));
      if (shared === target) return true;
      // Neither a state that holds both ends nor one in another region says anything about it.
      return shared === state ? !lineOf(source).includes(state) : shared?.type !== 'parallel';
    });
}

/** Transitions of which no rule speaks. They would only be compared with themselves. */
export function unspecified(chart: Chart, applied: Map<Position, NamedRule[]>): Problem[] {
  const open = new Map(
    transitionsOf(chart.machine).map((transition) => [transition.id, transition]),
  );
  const first = new Map<string, Position>();
  for (const [position, rules] of applied) {
    for (const id of position.taken) {
      const transition = open.get(id);
      if (!first.has(id)) first.set(id, position);
      if (transition && rules.some((rule) => decides(rule, transition))) open.delete(id);
    }
  }
  return [...open.values()].flatMap(({ id, source, definition }) => {
    const position = first.get(id);
    if (!position) return [];
    const from = isIn(position.previous, pathOf(source))
      ? pathOf(source)
      : position.previous && placeOf(position.previous).split(' + ')[0];
    const given = from ? `given: '${from}', ` : '';
    const result = definition.target ? 'then: …' : "then: 'same', does or check: …";
    const message = `No rule decides ${id}. Add { ${given}when: '${position.step.id}', ${result} }.`;
    return { kind: 'entry', message, walk: walkOf(position) };
  });
}

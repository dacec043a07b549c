import { listOf, type Chart, type Rule, type Seen } from './chart.ts';
import { nodesOf, pathOf } from './definition.ts';
import { textOf, type Problem } from './problem.ts';
import { isIn, placeOf, seenAt } from './seen.ts';
import type { Step } from './steps.ts';
import { walkOf, type Position } from './walker.ts';

export interface NamedRule extends Rule {
  sentence: string;
}

export const rulesOf = (chart: Chart): NamedRule[] =>
  Object.entries(chart.rules).flatMap(([sentence, rules]) =>
    listOf(rules).map((rule) => ({ ...rule, sentence })),
  );

/** `load.error` stands for `load.error:timeout` and every other sample. */
export const isStep = (when: string, { id }: Step): boolean =>
  id === when || id.startsWith(`${when}:`) || id.startsWith(`${when}@`);

/** Holds each step against what the entry expects. It keeps the first walk to each problem. */
export interface Judge {
  /** Gives the rules that applied to the step which led here. */
  judge: (position: Position) => NamedRule[];
  problems: Map<string, Problem>;
}

type Report = (kind: Problem['kind'], about: string, details?: string) => void;

const sorted = (names: Iterable<string>): string =>
  [...new Set(names)].sort().join(', ') || 'nothing';

export function createJudge(chart: Chart, rules: NamedRule[]): Judge {
  const problems = new Map<string, Problem>();
  const invoked = new Set(
    nodesOf(chart.machine).flatMap((node) => node.invoke.map(({ src }) => src)),
  );

  function judge(position: Position): NamedRule[] {
    const report: Report = (kind, about, details) => {
      if (problems.has(about)) return;
      const message = details ? `${about} ${details}` : about;
      problems.set(about, { kind, message, walk: walkOf(position) });
    };
    const { snapshot, step, previous } = position;
    if (snapshot.status === 'error') {
      const error =
        snapshot.error instanceof Error ? snapshot.error.message : textOf(snapshot.error);
      const hint = 'If it needs an input, a payload or an output, add a sample.';
      report('structure', `The chart crashes on "${step.id}":`, `${error}. ${hint}`);
      return [];
    }

    const seen = seenAt(position);
    const holds = (about: string, check: ((seen: Seen) => boolean) | undefined): boolean => {
      try {
        return check?.(seen) ?? check === undefined;
      } catch (error) {
        report('entry', `${about} throws`, String(error));
        return true;
      }
    };
    const expect = (about: string, check: ((seen: Seen) => boolean) | undefined): void => {
      if (holds(about, check)) return;
      const deeds = sorted(position.deeds.map(({ name, params }) => `${name}(${textOf(params)})`));
      const facts = `In "${placeOf(position)}", it did ${deeds}; context ${textOf(seen.context)}`;
      report('expectation', `${about} does not hold.`, facts);
    };

    const applied = rules.filter(
      (rule) =>
        listOf(rule.when).some((when) => isStep(when, step)) &&
        (!rule.given || listOf(rule.given).some((path) => isIn(previous, path))) &&
        holds(`The \`if\` of "${rule.sentence}"`, rule.if),
    );
    for (const rule of applied) {
      const breach = breachOf(rule, position);
      if (breach)
        report('expectation', `Rule "${rule.sentence}" is broken by "${step.id}":`, breach);
      else expect(`The check of rule "${rule.sentence}"`, rule.check);
    }
    // A step that the chart ignores leaves everything below as it was.
    if (previous && position.taken.length === 0) return applied;

    for (const path of ['*', ...snapshot._nodes.map(pathOf)]) {
      expect(`The check of state "${path}"`, chart.states[path]?.check);
    }
    for (const [sentence, check] of Object.entries(chart.invariants)) {
      expect(`Invariant "${sentence}"`, check);
    }
    judgeState(chart, position, invoked, report);
    judgeTimers(chart, position, report);
    judgeDeeds(chart, position, applied, report);
    return applied;
  }

  return { judge, problems };
}

function breachOf({ then, does, never }: Rule, position: Position): string | undefined {
  const { previous, deeds } = position;
  const wanted = then === 'same' ? placeOf(previous ?? position) : listOf(then).join(' + ');
  const arrived =
    then === 'same' ? placeOf(position) === wanted : listOf(then).every((p) => isIn(position, p));
  if (!arrived) return `expected "${wanted}", but the chart is in "${placeOf(position)}".`;

  const made = deeds.map(({ name }) => name);
  const required = listOf(does);
  const isLacking = required.some((name) => !made.includes(name));
  if (isLacking || (does !== undefined && required.length === 0 && made.length > 0)) {
    return `expected it to do ${sorted(required)}, but it did ${sorted(made)}.`;
  }
  const forbidden = listOf(never).filter((name) => made.includes(name));
  return forbidden.length > 0 ? `it must not do ${sorted(forbidden)}.` : undefined;
}

function judgeState(chart: Chart, position: Position, invoked: Set<unknown>, report: Report): void {
  const { snapshot, running } = position;
  const unchecked = snapshot._nodes.filter(
    (node) =>
      (node.type === 'atomic' || node.type === 'final') &&
      node.parent &&
      !chart.states[pathOf(node)],
  );
  for (const path of unchecked.map(pathOf)) {
    report(
      'entry',
      `State "${path}" has no check. Add states: { '${path}': { shows, runs, check } }.`,
    );
  }
  if (unchecked.length > 0) return;

  const checks = ['*', ...snapshot._nodes.map(pathOf)].flatMap((path) => chart.states[path] ?? []);
  const place = placeOf(position);
  if (chart.side === 'server' && !checks.some(({ check }) => check)) {
    report(
      'entry',
      `State "${place}" needs a \`check\` of its effects, as a server shows nothing.`,
    );
  }
  const tags = sorted(checks.flatMap(({ shows }) => listOf(shows)));
  if (tags !== sorted(snapshot.tags)) {
    report(
      'expectation',
      `A state should show ${tags}, but shows ${sorted(snapshot.tags)}:`,
      place,
    );
  }
  if (snapshot.status !== 'active') return;
  // An answer may leave its state active, and what is spawned belongs to no state.
  const answered = snapshot._nodes
    .flatMap((node) => node.invoke)
    .filter(({ id }) => !running.some((child) => child.id === id));
  const wanted = sorted(checks.flatMap(({ runs }) => listOf(runs)));
  const actual = sorted([
    ...running.map(({ source }) => source).filter((source) => invoked.has(source)),
    ...answered.map(({ src }) => src as string),
  ]);
  if (wanted !== actual) {
    report('expectation', `A state should run ${wanted}, but runs ${actual}:`, place);
  }
}

function judgeTimers(chart: Chart, position: Position, report: Report): void {
  for (const { delay, ms } of position.timers.filter(
    (t) => !position.previous?.timers.includes(t),
  )) {
    const expected = chart.delays[delay]?.ms;
    if (expected === undefined) {
      report(
        'entry',
        `Delay "${delay}" has no words. Add delays: { ${delay}: { words: '…', ms: … } }.`,
      );
      continue;
    }
    const wanted = typeof expected === 'number' ? expected : expected(position.snapshot.context);
    if (ms !== wanted)
      report('expectation', `Delay "${delay}" is wrong:`, `${ms} ms, not ${wanted}.`);
  }
}

function judgeDeeds(
  chart: Chart,
  { deeds, step }: Position,
  applied: Rule[],
  report: Report,
): void {
  for (const { kind, name } of deeds) {
    if (kind === 'effect' && !chart.effects[name]) {
      report('entry', `Effect "${name}" has no words. Add effects: { ${name}: '…' }.`);
    }
    if (chart.money?.includes(name) && !applied.some(({ does }) => listOf(does).includes(name))) {
      const advice = `If it should, add a rule with does: '${name}'.`;
      report(
        'expectation',
        `"${step.id}" moves money with "${name}", and no rule says so.`,
        advice,
      );
    }
  }
}

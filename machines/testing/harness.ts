import type { Chart } from './chart.ts';
import { coverageOf, deadEndsIn, gapsIn, idleRules, partsExercised } from './coverage.ts';
import { totalsOf, unspecified, type Coverage } from './coverage.ts';
import { createJudge, rulesOf, type Judge, type NamedRule } from './expectations.ts';
import { lint } from './lint.ts';
import { createModel, TooManyNodes, type ModelPath } from './model.ts';
import { textOf, type Problem } from './problem.ts';
import { stagesOf, type Stage } from './replay.ts';
import { placeOf } from './seen.ts';
import { walkOf, type Position } from './walker.ts';

export interface Verdict {
  chart: Chart;
  problems: Problem[];
  totals: Coverage;
  /** What the real actors covered. */
  covered: Coverage;
  nodes: number;
  /** The last position of each path that was replayed. */
  paths: Position[];
}

/**
 * Explores a chart, holds every step against its entry, and then replays on real actors enough
 * paths to take every transition with every sample, get both answers from every guard and exercise
 * every rule.
 */
export async function testChart(chart: Chart): Promise<Verdict> {
  const totals = totalsOf(chart);
  const rules = rulesOf(chart);
  const judge = createJudge(chart, rules);
  const model = createModel(chart);
  const applied = new Map<Position, NamedRule[]>();
  const verdict = (problems: Problem[], replayed: Position[], paths: Position[]): Verdict => ({
    ...{ chart, totals, paths, covered: coverageOf(totals, replayed), nodes: model.nodeCount() },
    problems: [...lint(chart), ...judge.problems.values(), ...problems],
  });

  let explored: Position[];
  try {
    explored = model.explore((position) => applied.set(position, judge.judge(position)));
  } catch (error) {
    if (!(error instanceof TooManyNodes)) throw error;
    return verdict([{ kind: 'entry', message: error.message }], [], []);
  }

  const met = new Set<string>();
  const worthReplaying = explored.filter((position) => {
    const { snapshot, step, taken, outcomes, visited, input } = position;
    if (snapshot.status === 'error') return false;
    const known = met.size;
    const parts = partsExercised(rules, applied.get(position) ?? [], position);
    const moves = taken.map((id) => `${id} by ${step.id}`);
    for (const goal of [`input ${input}`, ...visited, ...outcomes, ...moves, ...parts])
      met.add(goal);
    return met.size > known;
  });

  const setStage = stagesOf(chart);
  const paths = model.pathsTo(worthReplaying);
  const replayed: Position[] = [];
  for (const path of paths) {
    replayed.push(...(await replay(path, setStage(path.state.position.input), judge)));
  }

  const problems = [
    ...gapsIn(totals, coverageOf(totals, replayed)),
    ...deadEndsIn(chart, explored),
    ...idleRules(rules, met, new Set(explored.map(({ step }) => step.id))),
    ...unspecified(chart, applied),
  ];
  return verdict(
    problems,
    replayed,
    paths.map(({ state }) => state.position),
  );
}

/** What both the model and the outside of a real actor can tell. */
function outlineOf(position: Position): string {
  return textOf({
    state: placeOf(position),
    did: position.deeds.map(({ name }) => name).sort(),
    runs: position.running.map(({ source }) => source).sort(),
    waits: position.timers.map(({ delay, ms }) => `${delay} ${ms}`).sort(),
  });
}

async function replay(
  path: ModelPath,
  stage: Stage,
  { judge, problems }: Judge,
): Promise<Position[]> {
  const observed: Position[] = [];
  const take = async ({ state }: ModelPath['steps'][number]): Promise<void> => {
    observed.push(await stage.take(state.position.step));
  };
  const check = ({ position: predicted }: ModelPath['state']): void => {
    const actual = observed.at(-1) as Position;
    judge(actual);
    if (outlineOf(actual) === outlineOf(predicted)) return;
    const about = `The real actor departs from the model on "${actual.step.id}".`;
    const message = `${about} Is a guard impure? Model ${outlineOf(predicted)}, actor ${outlineOf(actual)}`;
    if (!problems.has(about))
      problems.set(about, { kind: 'structure', message, walk: walkOf(actual) });
  };
  try {
    const events = Object.fromEntries(path.steps.map(({ event }) => [event.type, take]));
    await path.test({ events, states: { '*': check } });
  } finally {
    stage.stop();
  }
  return observed;
}

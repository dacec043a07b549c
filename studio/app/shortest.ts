import type { Chart } from '#machines/testing/chart.ts';
import { createJudge, rulesOf } from '#machines/testing/expectations.ts';
import { createWalker, type Position } from '#machines/testing/walker.ts';
import { choicesAt, valueAsText } from './walk.ts';

/** Keeps the page responsive if a chart's `view` leaves its context unbounded. */
const MAX_POSITIONS = 5000;

/** The shortest walk to a state or a transition, by its id, or to a rule at work, by its sentence. */
export function shortestWalk(chart: Chart, goal: string): Position | undefined {
  const walker = createWalker(chart);
  const { judge } = createJudge(
    chart,
    rulesOf(chart)
      .filter(({ sentence }) => sentence === goal)
      .slice(-1),
  );
  const isGoal = (position: Position): boolean =>
    Object.hasOwn(chart.rules, goal)
      ? judge(position).length > 0
      : position.visited.has(goal) || position.taken.includes(goal);
  const keyOf = ({ input, snapshot, running, timers }: Position): string =>
    valueAsText([
      [input, snapshot.value, chart.view(snapshot.context)],
      [running.map(({ source }) => source), timers.map(({ delay }) => delay)],
    ]);

  const starts = Object.keys(chart.inputs).map((input) => walker.start(input));
  const atStart = starts.find(isGoal);
  if (atStart) return atStart;

  const queue = new Map(starts.map((start) => [keyOf(start), start]));
  for (const position of queue.values()) {
    for (const { next } of choicesAt(walker, position)) {
      if (next.snapshot.status === 'error') continue;
      if (isGoal(next)) return next;
      const key = keyOf(next);
      if (!queue.has(key) && queue.size < MAX_POSITIONS) queue.set(key, next);
    }
  }
  return undefined;
}

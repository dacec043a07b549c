import { readdirSync } from 'node:fs';
import { coverageOf, totalsOf } from '#machines/testing/coverage.ts';
import { createModel } from '#machines/testing/model.ts';
import { seenAt } from '#machines/testing/seen.ts';
import { createWalker, formatWalk, parseWalk, trailOf, walkOf } from '#machines/testing/walker.ts';
import type { Position } from '#machines/testing/walker.ts';
import type { Driver } from './driver.ts';

const PATHS_IN_AN_ORDINARY_RUN = 2;

/** What `npm run paths -- --browser` asks for. An ordinary test run asks for nothing. */
export const request: { charts: string[]; walk?: string } | undefined =
  process.env.BROWSER_PATHS && JSON.parse(process.env.BROWSER_PATHS);

export interface Plan {
  driver: Driver;
  /** The last position of each path to play. */
  paths: Position[];
  /** Every transition that the driver can cause. */
  reachable: string[];
}

export const titleOf = ({ chart }: Driver, path: Position) =>
  `${chart.id} ${formatWalk(walkOf(path))}`;

/** Picks, again and again, the path that takes the most new transitions, or else succeeds. */
function richest(paths: Position[], count: number) {
  const taken = new Set<string>();
  const gain = (path: Position) =>
    new Set(
      trailOf(path)
        .flatMap((at) => at.taken)
        .filter((id) => !taken.has(id)),
    );
  const endsWell = ({ step }: Position) => Number(step.kind === 'success');
  const left = [...paths];
  return Array.from({ length: Math.min(count, paths.length) }, () => {
    const best = left
      .sort((a, b) => gain(b).size - gain(a).size || endsWell(b) - endsWell(a))
      .shift()!;
    for (const id of gain(best)) taken.add(id);
    return best;
  });
}

function planOf(driver: Driver): Plan {
  const { startsWith = () => true, isFleeting = () => false } = driver;
  const inputs = Object.entries(driver.chart.inputs).filter(([, input]) => startsWith(input));
  const chart = { ...driver.chart, inputs: Object.fromEntries(inputs) };
  const walker = createWalker(chart);
  const model = createModel(chart, (step, position) => driver.allows(step, seenAt(position)));
  const explored = model.explore().filter((position) => !isFleeting(seenAt(position)));
  const reachable = coverageOf(totalsOf(chart), explored.flatMap(trailOf)).transitions;

  if (request?.walk) {
    const path = walker.follow(parseWalk(request.walk));
    const barred = trailOf(path).find(
      ({ step, previous }) => previous && !driver.allows(step, seenAt(previous)),
    );
    if (barred) throw new Error(`Nobody can cause "${barred.step.id}" at that point in a browser.`);
    return { driver, reachable, paths: [path] };
  }

  // A path that ends on a call goes on to its success, as a retry shows its worth only then.
  const settled = (end: Position) => {
    const success = walker
      .steps(end)
      .find((step) => step.kind === 'success' && driver.allows(step, seenAt(end)));
    return success ? walker.apply(walker.follow(walkOf(end)), success) : end;
  };
  const met = new Set<string>();
  const ends = explored.filter(({ taken, outcomes, step }) => {
    const known = met.size;
    for (const goal of [...taken.map((id) => `${id} by ${step.kind}`), ...outcomes]) met.add(goal);
    return met.size > known;
  });
  const paths = model.pathsTo(ends.map(settled)).map(({ state }) => state.position);
  return {
    driver,
    reachable,
    paths: request ? paths : richest(paths, driver.ordinaryPaths ?? PATHS_IN_AN_ORDINARY_RUN),
  };
}

const files = readdirSync(new URL('.', import.meta.url)).filter((name) =>
  name.endsWith('.driver.ts'),
);
const drivers: Driver[] = await Promise.all(
  files.map(async (name) => (await import(`./${name}`)).default),
);
const driven = drivers.map(({ chart }) => chart.id);
const wanted = request?.charts.length ? request.charts : driven;
for (const id of wanted.filter((id) => !driven.includes(id))) {
  throw new Error(`"${id}" has no driver in e2e/paths. These have one: ${driven.join(', ')}.`);
}

export const plans = drivers.filter(({ chart }) => wanted.includes(chart.id)).map(planOf);

/** Every transition must be either within the driver's reach or excused, and not both. */
export function gapsOf({ driver: { chart, excused }, reachable }: Plan) {
  const { transitions } = totalsOf(chart);
  return [
    ...transitions
      .filter((id) => !reachable.includes(id) && !excused[id])
      .map(
        (id) => `The driver cannot cause ${id}. Teach it to, or give the reason in \`excused\`.`,
      ),
    ...Object.keys(excused)
      .filter((id) => reachable.includes(id) || !transitions.includes(id))
      .map((id) => `${id} needs no excuse. Remove it from \`excused\`.`),
  ];
}

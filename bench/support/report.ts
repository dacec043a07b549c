export interface Measurement {
  name: string;
  unit: string;
  ours: number;
  peer: number;
  peerName: string;
  /** Where `ours` and `peer` are medians: the lowest and highest of each side's rounds. */
  spread?: { ours: Range; peer: Range; rounds: number };
}

type Range = [low: number, high: number];

/** One row of reports/bench.json. */
export interface Row extends Measurement {
  /** `ours / peer`. */
  ratio: number;
  /** The bound on `ratio`. Null for a row that only informs. */
  target: number | null;
  /** The target in words. */
  goal: string;
  met: boolean;
}

const rounded = (value: number): number => Number(value.toPrecision(4));

function judge(
  measurement: Measurement,
  target: number | null,
  goal: string,
  isMet = (ratio: number): boolean => target === null || ratio <= target,
): Row {
  const { name, ours, peer } = measurement;
  if (![ours, peer].every((value) => Number.isFinite(value) && value > 0)) {
    throw new Error(`${name} measured ${ours} against ${peer}, which cannot be right.`);
  }
  const ratio = ours / peer;
  return {
    ...measurement,
    ratio: rounded(ratio),
    target: target && rounded(target),
    goal,
    met: isMet(ratio),
  };
}

export function ratioAtMost(target: number, measurement: Measurement): Row {
  return judge(measurement, target, `at most ${target} of the peer`);
}

export function ratioAtLeast(target: number, measurement: Measurement): Row {
  return judge(measurement, target, `at least ${target} of the peer`, (ratio) => ratio >= target);
}

export const forInformation = (measurement: Measurement): Row => judge(measurement, null, 'none');

/** For a budget in the measurement's own unit. */
export function atMost(budget: number, measurement: Measurement): Row {
  return judge(measurement, budget / measurement.peer, `at most ${budget} ${measurement.unit}`);
}

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** The figures of a measurement, from each side's rounds. */
export function mediansOf(
  ours: number[],
  peer: number[],
): Pick<Measurement, 'ours' | 'peer' | 'spread'> {
  const rangeOf = (rounds: number[]): Range => [
    rounded(Math.min(...rounds)),
    rounded(Math.max(...rounds)),
  ];
  return {
    ours: rounded(median(ours)),
    peer: rounded(median(peer)),
    spread: { ours: rangeOf(ours), peer: rangeOf(peer), rounds: ours.length },
  };
}

/** Measures each side once in every round, and a different side goes first each time. */
export async function interleave<Side extends string, Result>(
  rounds: number,
  sides: Record<Side, (round: number) => Promise<Result>>,
): Promise<Record<Side, Result[]>> {
  const names = Object.keys(sides) as Side[];
  const results = {} as Record<Side, Result[]>;
  for (let round = 0; round < rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)])
      (results[name] ??= []).push(await sides[name](round));
  }
  return results;
}

/** Running one benchmark keeps the other benchmarks' rows. */
export function mergeRows(earlier: Row[], fresh: Row[]): Row[] {
  return [...new Map([...earlier, ...fresh].map((row) => [row.name, row])).values()];
}

export function describeRow(row: Row): string {
  const figure = (side: 'ours' | 'peer'): string =>
    `${row[side]} ${row.unit}${row.spread ? ` [${row.spread[side].join(' to ')}]` : ''}`;
  const verdict = row.target === null ? '' : ` Goal, ${row.goal}: ${row.met ? 'met' : 'MISSED'}`;
  return `${row.name}: ${figure('ours')}, ${row.ratio} of ${row.peerName} (${figure('peer')}).${verdict}`;
}

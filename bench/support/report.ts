export interface Measurement {
  name: string;
  unit: string;
  ours: number;
  peer: number;
  peerName: string;
}

/** One row of reports/bench.json. */
export interface Row extends Measurement {
  /** `ours / peer`. */
  ratio: number;
  /** The bound on `ratio`. */
  target: number;
  /** The target in words. */
  goal: string;
  met: boolean;
}

const rounded = (value: number): number => Number(value.toPrecision(4));

function judge(measurement: Measurement, target: number, goal: string): Row {
  const { name, ours, peer } = measurement;
  if (![ours, peer].every((value) => Number.isFinite(value) && value > 0)) {
    throw new Error(`${name} measured ${ours} against ${peer}, which cannot be right.`);
  }
  const ratio = ours / peer;
  return {
    ...measurement,
    ratio: rounded(ratio),
    target: rounded(target),
    goal,
    met: ratio <= target,
  };
}

export function ratioAtMost(target: number, measurement: Measurement): Row {
  return judge(measurement, target, `at most ${target} of the peer`);
}

/** For a budget in the measurement's own unit. */
export function atMost(budget: number, measurement: Measurement): Row {
  return judge(measurement, budget / measurement.peer, `at most ${budget} ${measurement.unit}`);
}

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** Running one benchmark keeps the other benchmarks' rows. */
export function mergeRows(earlier: Row[], fresh: Row[]): Row[] {
  return [...new Map([...earlier, ...fresh].map((row) => [row.name, row])).values()];
}

export function describeRow({ name, unit, ours, peer, peerName, ratio, goal, met }: Row): string {
  return `${name}: ${ours} ${unit}, ${ratio} of ${peerName} (${peer} ${unit}). Goal, ${goal}: ${met ? 'met' : 'MISSED'}`;
}

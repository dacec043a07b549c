import { catchFault, FAULT_KINDS, faultsOf, type Fault } from '#machines/testing/faults.ts';
import { testChart } from '#machines/testing/harness.ts';
import { runCommand, selectCharts, UsageError, writeReport } from '../paths/command.ts';

const TARGET_PERCENT = 90;

const USAGE = `Usage: npm run faults -- [CHART...]

Plants one fault at a time in each chart (a dropped transition, a wrong target, an inverted guard,
a changed delay) and tells how many the generated tests catch. CHART is an id or a .chart.ts file.
It writes reports/faults.json, and fails below ${TARGET_PERCENT}%.`;

interface Outcome extends Pick<Fault, 'kind' | 'site'> {
  machine: string;
  caughtBy: 'expectation' | 'structure' | null;
  evidence?: string;
}

function tally(outcomes: Outcome[]): Record<string, number> {
  const count = (by: Outcome['caughtBy']): number =>
    outcomes.filter(({ caughtBy }) => caughtBy === by).length;
  return {
    planted: outcomes.length,
    'by expectations': count('expectation'),
    'by structure only': count('structure'),
    survived: count(null),
  };
}

await runCommand(USAGE, {}, async ({ positionals }) => {
  const outcomes: Outcome[] = [];
  for (const chart of await selectCharts(positionals)) {
    if ((await testChart(chart)).problems.length > 0) {
      throw new UsageError(
        `"${chart.id}" fails without any fault. See: npm run paths -- ${chart.id}`,
      );
    }
    const faults = faultsOf(chart);
    console.log(`${chart.id}: planting ${faults.length} faults`);
    for (const fault of faults) {
      const problem = await catchFault(fault);
      const caughtBy = (problem?.kind ?? null) as Outcome['caughtBy'];
      outcomes.push({
        machine: chart.id,
        kind: fault.kind,
        site: fault.site,
        caughtBy,
        evidence: problem?.message,
      });
    }
  }

  const rows = FAULT_KINDS.map((kind) => [
    kind,
    tally(outcomes.filter((outcome) => outcome.kind === kind)),
  ]);
  console.table(Object.fromEntries([...rows, ['all', tally(outcomes)]] as [string, unknown][]));
  const survivors = outcomes.filter(({ caughtBy }) => !caughtBy);
  for (const { machine, kind, site } of survivors)
    console.log(`Survived in ${machine}: ${kind}, ${site}`);

  const caught = outcomes.length - survivors.length;
  const percent = (100 * caught) / outcomes.length;
  const report = await writeReport('faults.json', JSON.stringify(outcomes, null, 2));
  console.log(
    `Caught ${caught} of ${outcomes.length} (${percent.toFixed(1)}%). Details: ${report}`,
  );
  return percent >= TARGET_PERCENT;
});

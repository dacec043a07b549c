import { testChart } from '#machines/testing/harness.ts';
import { formatProblem } from '#machines/testing/problem.ts';
import { runCommand, selectCharts, writeReport } from './command.ts';
import { featureOf } from './features.ts';
import { MEASURES, measures, pageOf, summaryOf, type Result } from './report.ts';

const USAGE = `Usage: npm run paths -- [CHART...]

Generates paths through each chart, replays them on real actors, and writes to reports/:
paths.json, paths.html (coverage on the diagrams) and paths/CHART.feature (Given/When/Then).
CHART is an id or a .chart.ts file. The default is every chart.`;

function print({ chart, totals, covered, paths, problems }: Result): void {
  const shares = measures.map(
    (key) => `${covered[key].length}/${totals[key].length} ${MEASURES[key]}`,
  );
  console.log(
    `${problems.length > 0 ? '✗' : '✓'} ${chart.id}: ${shares.join(', ')}; ${paths.length} paths`,
  );
  for (const problem of problems) console.log(`  - ${formatProblem(chart.id, problem)}`);
}

async function report(name: string, title: string, results: Result[]): Promise<boolean> {
  const json = await writeReport(`${name}.json`, JSON.stringify(summaryOf(results), null, 2));
  const html = await writeReport(`${name}.html`, await pageOf(title, results));
  console.log(`Wrote ${json} and ${html}`);
  return results.every(({ problems }) => problems.length === 0);
}

await runCommand(USAGE, {}, async ({ positionals }) => {
  const results: Result[] = [];
  for (const chart of await selectCharts(positionals)) {
    const verdict = await testChart(chart);
    print(verdict);
    await writeReport(`paths/${chart.id}.feature`, featureOf(verdict));
    results.push(verdict);
  }
  return report('paths', 'Path coverage', results);
});

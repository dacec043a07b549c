import type { Chart } from '#machines/testing/chart.ts';
import { testChart, type Verdict } from '#machines/testing/harness.ts';
import { createWalker, parseWalk } from '#machines/testing/walker.ts';
import { reportPath, runCommand, selectCharts, UsageError, writeReport } from './command.ts';
import { featureOf } from './features.ts';
import { printResult, writeReports } from './output.ts';

const USAGE = `Usage: npm run paths -- [CHART...] [--browser [--walk WALK]]

Generates paths through each chart, replays them on real actors, and writes to reports/:
paths.json, paths.html (coverage on the diagrams) and paths/CHART.feature (Given/When/Then).
CHART is an id or a .chart.ts file. The default is every chart.

  --browser     Play the paths on the real site in Chromium, for the charts that have a driver.
                Writes paths-browser.json, paths-browser.html and paths-browser.xml (JUnit).
  --walk WALK   Play one path of one chart, with a trace. WALK is "input,step,step", as in a
                test's title or a studio link.`;

async function playOnActors(charts: Chart[]): Promise<boolean> {
  const verdicts: Verdict[] = [];
  for (const chart of charts) {
    const verdict = await testChart(chart);
    printResult(verdict);
    await writeReport(`paths/${chart.id}.feature`, featureOf(verdict));
    verdicts.push(verdict);
  }
  await writeReports('paths', 'Path coverage', verdicts);
  const name = charts.length === 1 ? charts[0]?.id : '*';
  console.log(`Given/When/Then: ${reportPath(`paths/${name}.feature`)}`);
  return verdicts.every(({ problems }) => problems.length === 0);
}

function checkWalk(walk: string, [chart, ...others]: Chart[]): void {
  if (!chart || others.length > 0) throw new UsageError('--walk needs exactly one CHART.');
  try {
    createWalker(chart).follow(parseWalk(walk));
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

const options = { browser: { type: 'boolean' }, walk: { type: 'string' } } as const;

await runCommand(USAGE, options, async ({ positionals, values: { browser, walk } }) => {
  if (walk !== undefined && !browser) throw new UsageError('--walk needs --browser.');
  const charts = await selectCharts(positionals);
  if (!browser) return playOnActors(charts);
  if (walk !== undefined) checkWalk(walk, charts);
  const { playInBrowser } = await import('./browser.ts');
  return playInBrowser(positionals.length > 0 ? charts.map(({ id }) => id) : [], walk);
});

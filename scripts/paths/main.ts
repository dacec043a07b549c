import { testChart } from '#machines/testing/harness.ts';
import { formatProblem } from '#machines/testing/problem.ts';
import { selectCharts } from './select.ts';

for (const chart of await selectCharts(process.argv.slice(2))) {
  const { problems, totals, covered, nodes, paths } = await testChart(chart);
  const shares = (['states', 'transitions', 'outcomes'] as const).map(
    (key) => `${covered[key].length}/${totals[key].length} ${key}`,
  );
  console.log(
    `${problems.length ? '✗' : '✓'} ${chart.id}: ${shares.join(', ')}; ${paths.length} paths, ${nodes} nodes`,
  );
  for (const problem of problems) console.log(`  - ${formatProblem(chart.id, problem)}`);
  if (problems.length > 0) process.exitCode = 1;
}

import { formatProblem } from '#machines/testing/problem.ts';
import { writeReport } from './command.ts';
import { MEASURES, measures, pageOf, summaryOf, type Result } from './report.ts';

export function printResult({
  chart,
  totals,
  covered,
  paths,
  problems,
  excused = {},
}: Result): void {
  const shares = measures.map(
    (key) => `${covered[key].length}/${totals[key].length} ${MEASURES[key]}`,
  );
  console.log(
    `${problems.length > 0 ? '✗' : '✓'} ${chart.id}: ${shares.join(', ')}; ${paths.length} paths`,
  );
  for (const [id, why] of Object.entries(excused)) console.log(`  Nobody can cause ${id}: ${why}`);
  for (const problem of problems) console.log(`  - ${formatProblem(chart.id, problem)}`);
}

/** Writes NAME.json and NAME.html. */
export async function writeReports(name: string, title: string, results: Result[]): Promise<void> {
  const json = await writeReport(`${name}.json`, JSON.stringify(summaryOf(results), null, 2));
  const html = await writeReport(`${name}.html`, await pageOf(title, results));
  console.log(`Wrote ${json} and ${html}`);
}

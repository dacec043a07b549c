import { stripVTControlCharacters } from 'node:util';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { coverageOf, totalsOf } from '#machines/testing/coverage.ts';
import { formatWalk, trailOf, walkOf } from '#machines/testing/walker.ts';
import { printResult, writeReports } from '../../scripts/paths/output.ts';

/** Reports what the paths that passed in the browser have covered. */
export default class CoverageReporter implements Reporter {
  readonly #results = new Map<string, TestResult>();

  onTestEnd(test: TestCase, result: TestResult) {
    this.#results.set(test.title, result);
  }

  async onEnd() {
    if (this.#results.size === 0) return;
    const { gapsOf, plans, titleOf } = await import('./plan.ts');
    const results = plans.map((plan) => {
      const { driver, paths } = plan;
      const { chart, excused } = driver;
      const resultOf = (path) => this.#results.get(titleOf(driver, path));
      const passed = paths.filter((path) => resultOf(path)?.status === 'passed');
      const failures = paths
        .filter((path) => !passed.includes(path))
        .map((path) => {
          const [cause] = stripVTControlCharacters(
            resultOf(path)?.error?.message ?? 'It did not run',
          ).split('\n');
          const again = `npm run paths -- --browser ${chart.id} --walk ${formatWalk(walkOf(path))}`;
          return { kind: 'expectation', message: `${cause}. Replay: ${again}`, walk: walkOf(path) };
        });
      const totals = totalsOf(chart);
      const covered = coverageOf(totals, passed.flatMap(trailOf));
      const missed = plan.reachable
        .filter((id) => !covered.transitions.includes(id))
        .map((id) => `No path that passed takes ${id}.`);
      const gaps = [...gapsOf(plan), ...missed].map((message) => ({ kind: 'entry', message }));
      return { chart, totals, covered, problems: [...failures, ...gaps], paths, excused };
    });
    results.forEach(printResult);
    await writeReports('paths-browser', 'Path coverage in the browser', results);
    if (results.some(({ problems }) => problems.length > 0)) return { status: 'failed' as const };
  }
}

import { expect, test } from 'vitest';
import { charts } from './registry.ts';
import { testChart } from './testing/harness.ts';
import { formatProblem } from './testing/problem.ts';
import { unregistered } from './testing/registered.ts';

test('every machine is in the registry', () => {
  const modules = import.meta.glob('./**/*.machine.ts', { eager: true });
  expect(unregistered(modules, charts)).toEqual([]);
});

test('no two charts share an id', () => {
  const ids = charts.map(({ id }) => id);
  expect(ids).toEqual([...new Set(ids)]);
});

test('a chart starts only charts that exist', () => {
  const ids = charts.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(charts.flatMap(({ starts = [] }) => starts)));
});

test.each(charts)('$id does what its entry expects on every path', async (chart) => {
  const { problems, covered, totals } = await testChart(chart);
  if (problems.length > 0) expect.fail(problems.map((p) => formatProblem(chart.id, p)).join('\n'));
  expect(covered).toEqual(totals);
});

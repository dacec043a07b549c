import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Chart } from '#machines/testing/chart.ts';

/** The charts that a command line names, by id or by `.chart.ts` file. No names mean all. */
export async function selectCharts(names: string[]): Promise<Chart[]> {
  // The registry is loaded only when needed, so that one entry can be tried before it is listed.
  const registered = async (): Promise<Chart[]> => [
    ...(await import('#machines/registry.ts')).charts,
  ];
  if (names.length === 0) return registered();

  async function find(name: string): Promise<Chart> {
    if (name.endsWith('.ts')) {
      const file = (await import(pathToFileURL(resolve(name)).href)) as { default?: Chart };
      if (file.default?.machine) return file.default;
      throw new Error(`${name} must have defineChart(…) as its default export.`);
    }
    const charts = await registered();
    const chart = charts.find(({ id }) => id === name);
    if (chart) return chart;
    throw new Error(
      `There is no chart "${name}". There are: ${charts.map(({ id }) => id).join(', ')}.`,
    );
  }
  return Promise.all(names.map(find));
}

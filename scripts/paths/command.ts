import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { Chart } from '#machines/testing/chart.ts';

/** A mistake on the command line. It is shown without a stack. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<O extends Options> = ReturnType<
  typeof parseArgs<{ options: O; allowPositionals: true }>
>;

/** Runs a command's `main`, which answers whether it passed. */
export async function runCommand<O extends Options>(
  usage: string,
  options: O,
  main: (args: Parsed<O>) => Promise<boolean>,
): Promise<void> {
  if (process.argv.includes('--help')) return console.log(usage);
  try {
    process.exitCode = (await main(parseArgs({ options, allowPositionals: true }))) ? 0 : 1;
  } catch (error) {
    const isParsing = String((error as { code?: string }).code).startsWith('ERR_PARSE_ARGS');
    if (!(error instanceof UsageError || isParsing)) throw error;
    console.error(`${(error as Error).message}\nSee --help.`);
    process.exitCode = 2;
  }
}

/** The charts that a command line names, by id or by `.chart.ts` file. No names mean all. */
export async function selectCharts(names: string[]): Promise<Chart[]> {
  // The registry is loaded only when needed, so that an entry can be tried before it is listed.
  const registered = async (): Promise<Chart[]> => [
    ...(await import('#machines/registry.ts')).charts,
  ];
  if (names.length === 0) return registered();

  async function find(name: string): Promise<Chart> {
    if (name.endsWith('.ts')) {
      if (!existsSync(name)) throw new UsageError(`There is no file ${name}.`);
      const file = (await import(pathToFileURL(resolve(name)).href)) as { default?: Chart };
      if (file.default?.machine) return file.default;
      throw new UsageError(`${name} must have defineChart(…) as its default export.`);
    }
    const charts = await registered();
    const chart = charts.find(({ id }) => id === name);
    if (chart) return chart;
    throw new UsageError(
      `There is no chart "${name}". There are: ${charts.map(({ id }) => id).join(', ')}.`,
    );
  }
  return Promise.all(names.map(find));
}

export const reportPath = (name: string): string =>
  join(process.env.REPORTS_DIR ?? 'reports', name);

/** Gives the file's path. */
export async function writeReport(name: string, text: string): Promise<string> {
  const path = reportPath(name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${text.trimEnd()}\n`);
  return path;
}

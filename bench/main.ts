import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { PROJECT_ROOT } from '#server/platform/build.ts';
import { launchOptions } from '../e2e/support/chromium.ts';
import { startDemoSite } from '../e2e/support/site.ts';
import { setUpTests } from '../scripts/setup/tests.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { describeRow, mergeRows, type Row } from './support/report.ts';

const SUFFIX = '.bench.ts';
const REPORT = join(PROJECT_ROOT, 'reports', 'bench.json');

/** Runs one benchmark, and then undoes whatever it started, last first. */
async function run(name: string, folder: string): Promise<Row[]> {
  const undos: (() => unknown)[] = [];
  const bench: Bench = {
    folder: await mkdtemp(join(folder, `${name}-`)),
    defer: (undo) => void undos.unshift(undo),
    async startSite(env) {
      const site = await startDemoSite(env);
      bench.defer(() => site.stop());
      return site;
    },
    async startBrowser() {
      const browser = await chromium.launch(launchOptions);
      bench.defer(() => browser.close());
      return browser;
    },
  };
  try {
    const { measure } = (await import(`./${name}${SUFFIX}`)) as { measure: Benchmark };
    return await measure(bench);
  } finally {
    for (const undo of undos) await undo();
  }
}

async function save(rows: Row[], isWholeRun: boolean): Promise<void> {
  const earlier = isWholeRun ? '[]' : await readFile(REPORT, 'utf8').catch(() => '[]');
  await mkdir(join(REPORT, '..'), { recursive: true });
  await writeFile(
    REPORT,
    `${JSON.stringify(mergeRows(JSON.parse(earlier) as Row[], rows), null, 2)}\n`,
  );
}

const known = (await readdir(import.meta.dirname))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

await setUpTests();
const folder = await mkdtemp(join(tmpdir(), 'footlight-bench-'));
try {
  const rows: Row[] = [];
  for (const name of asked.length > 0 ? asked : known) {
    console.log(`Measuring ${name}...`);
    // One that breaks must not cost the others' figures.
    const measured = await run(name, folder).catch((error: unknown) => {
      console.error(`  ${name} could not be measured:`, error);
      process.exitCode = 1;
      return [];
    });
    for (const row of measured) console.log(`  ${describeRow(row)}`);
    rows.push(...measured);
  }
  await save(rows, asked.length === 0);
  console.log('Wrote reports/bench.json');
  if (!rows.every(({ met }) => met)) process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true, force: true });
}

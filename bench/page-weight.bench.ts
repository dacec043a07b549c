import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Request } from '@playwright/test';
import { build } from 'vite';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { atMost } from './support/report.ts';

const BUDGET_KB = 170;

/** Each file is compressed by itself, as it travels. */
function gzippedKb(files: Buffer[]): number {
  return Math.round(files.reduce((bytes, file) => bytes + gzipSync(file).length, 0) / 100) / 10;
}

/** Every script that a first-time guest's browser asks for until a room's card can be clicked. */
async function scriptsOfHomePage(bench: Bench): Promise<Buffer[]> {
  const site = await bench.startSite();
  const page = await (await bench.startBrowser()).newPage();
  const requests: Request[] = [];
  page.on('request', (request) => request.resourceType() === 'script' && requests.push(request));
  await page.goto(site.url, { waitUntil: 'commit' });
  const card = page.locator('main a[href="/demo_live"]').first();
  await card.waitFor();
  // The pointer's arrival starts fetching the room, which no click has to wait for.
  page.removeAllListeners('request');
  await card.click({ trial: true });

  return Promise.all(
    requests.map(async (request) => {
      const response = await request.response();
      if (!response?.ok()) throw new Error(`The home page could not load ${request.url()}.`);
      return response.body();
    }),
  );
}

async function librariesAlone({ folder }: Bench): Promise<Buffer> {
  const input = join(import.meta.dirname, 'support', 'libraries-alone.tsx');
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { outDir: folder, rolldownOptions: { input, output: { entryFileNames: 'peer.js' } } },
  });
  return readFile(join(folder, 'peer.js'));
}

export const measure: Benchmark = async (bench) => [
  atMost(BUDGET_KB, {
    name: 'page-weight',
    unit: 'kB',
    peer: gzippedKb([await librariesAlone(bench)]),
    peerName: 'the required libraries alone',
    ours: gzippedKb(await scriptsOfHomePage(bench)),
  }),
];

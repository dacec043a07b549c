import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { charts } from '#machines/registry.ts';
import type { Comparison } from '../../studio/data.ts';
import { compareCharts } from '../../studio/diagram/changes.ts';
import { describeChart } from '../../studio/diagram/describe.ts';
import { counted } from '../../studio/diagram/words.ts';
import { buildSingleFile } from './build.ts';
import { drawAll, drawGraph } from './collect.ts';
import { PICTURES_FOLDER, PROJECT_ROOT, STATIC_SITE } from './folders.ts';
import { pictureFiles, refreshFiles, staleFiles } from './pictures.ts';
import { changesAsText, graphsAt, UsageError } from './since.ts';

const PICTURES = relative(PROJECT_ROOT, PICTURES_FOLDER);
const USAGE = `Usage: npm run charts [-- OPTIONS]

Writes the statechart studio as one file, and redraws ${PICTURES}.

  --since COMMIT  Also show what has changed since a commit.
  --out FILE      Write the studio here instead of ${relative(PROJECT_ROOT, STATIC_SITE)}.
  --check         Write nothing, and fail if ${PICTURES} is out of date.
  --help          Show this text.

--since and --out leave ${PICTURES} alone.`;

function readOptions(): { since?: string; out?: string; check?: boolean; help?: boolean } {
  try {
    const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
    return parseArgs({ options: { since: text, out: text, check: flag, help: flag } }).values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n\n${USAGE}`);
  }
}

async function compareWith(revision: string): Promise<Comparison> {
  const { commit, graphs } = await graphsAt(PROJECT_ROOT, revision);
  const changed = compareCharts(graphs, charts.map(describeChart));
  console.log(`${changesAsText(commit, changed)}\n`);
  const drawn = changed.map(async (each) => ({ ...each, ...(await drawGraph(each.graph)) }));
  return { since: commit, charts: await Promise.all(drawn) };
}

async function check(): Promise<void> {
  const stale = staleFiles(PICTURES_FOLDER, pictureFiles(await drawAll(charts)));
  if (stale.length > 0) {
    throw new UsageError(`Out of date in ${PICTURES}: ${stale.join(', ')}. Run "npm run charts".`);
  }
  console.log(`${PICTURES} is up to date.`);
}

async function main(): Promise<void> {
  const { since, out, ...options } = readOptions();
  if (options.help) return console.log(USAGE);
  if (options.check && since !== undefined) throw new UsageError('Choose --check or --since.');
  if (options.check) return check();

  const comparison = since === undefined ? undefined : await compareWith(since);
  const pictures = await drawAll(charts);
  if (!comparison && !out) {
    const { length } = refreshFiles(PICTURES_FOLDER, pictureFiles(pictures));
    console.log(
      `Drew ${counted(charts.length, 'chart')}; ${counted(length, 'file')} changed in ${PICTURES}.`,
    );
  }
  const file = out ?? STATIC_SITE;
  await buildSingleFile(file, { ...pictures, comparison });
  console.log(`Open ${pathToFileURL(file).href}${comparison ? '#/changes' : ''}`);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

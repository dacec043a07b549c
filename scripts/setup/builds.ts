import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { CLIENT_FOLDER, PROJECT_ROOT } from '#server/platform/build.ts';
import { say } from './shell.ts';

const SHARED_SOURCES = ['machines', 'protocol', 'views', 'actors', 'src', 'package-lock.json'];

function hashOf(sources: string[]): string {
  const hash = createHash('sha256');
  const add = (path: string): void => {
    if (!existsSync(path)) return;
    if (statSync(path).isFile())
      hash.update(relative(PROJECT_ROOT, path)).update(readFileSync(path));
    else for (const name of readdirSync(path).sort()) add(join(path, name));
  };
  for (const source of sources) add(join(PROJECT_ROOT, source));
  return hash.digest('hex');
}

/** Builds into the folder, unless it already holds a build of these very sources. */
async function buildIfStale(
  what: string,
  outDir: string,
  sources: string[],
  build: (outDir: string) => Promise<unknown>,
): Promise<void> {
  const stamp = `${outDir}.sources`;
  const hash = hashOf([...SHARED_SOURCES, ...sources]);
  if (existsSync(outDir) && existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  say(`building ${what}`);
  await build(outDir);
  writeFileSync(stamp, hash);
}

export const ensureClient = (): Promise<void> =>
  buildIfStale(
    'the client',
    CLIENT_FOLDER,
    ['index.html', 'public', 'vite.config.ts', 'tailwind.config.ts'],
    async (outDir) => {
      const { build } = await import('vite');
      await build({ root: PROJECT_ROOT, logLevel: 'warn', build: { outDir, emptyOutDir: true } });
    },
  );

export const ensureStudio = (): Promise<void> =>
  buildIfStale(
    'the statechart studio',
    join(CLIENT_FOLDER, '../studio'),
    ['studio', 'scripts/charts'],
    async (outDir) => {
      const { buildStudio } = await import('../charts/build.ts');
      await buildStudio({ outDir });
    },
  );

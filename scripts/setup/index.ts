import { existsSync } from 'node:fs';
import { findProgram } from '#server/platform/tools.ts';
import { findNginx } from '#server/testing/nginx.ts';
import { findPostgres } from '#server/testing/postgres.ts';
import { ensureClient, ensureStudio } from './builds.ts';
import { ensureMediaWorker } from './media-worker.ts';
import { run } from './shell.ts';
import { installSystemPackages } from './system-packages.ts';

async function ensureFfmpeg(): Promise<boolean> {
  // An operator who names a program has their own plans for it.
  if (process.env.FOOTLIGHT_FFMPEG || findProgram('ffmpeg')) return true;
  return installSystemPackages({
    purpose: 'OBS, HLS and thumbnails',
    debian: ['ffmpeg'],
    homebrew: 'ffmpeg',
  });
}

async function ensurePostgres(): Promise<boolean> {
  if (findPostgres()) return true;
  return installSystemPackages({
    purpose: 'the database tests',
    debian: ['postgresql'],
    homebrew: 'postgresql',
  });
}

async function ensurePs(): Promise<boolean> {
  if (findProgram('ps')) return true;
  return installSystemPackages({ purpose: 'the crash tests', debian: ['procps'] });
}

async function ensureNginx(): Promise<boolean> {
  if (findNginx()) return true;
  return installSystemPackages({
    purpose: 'the proxy test',
    debian: ['nginx-light'],
    homebrew: 'nginx',
  });
}

async function ensureChromium(): Promise<boolean> {
  const { chromium } = await import('playwright');
  const isThere = (): boolean =>
    Boolean(process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome')) ||
    existsSync(chromium.executablePath());
  if (!isThere())
    await installSystemPackages({
      purpose: 'the browser tests',
      debian: ['chromium', 'fonts-noto-color-emoji'],
    });
  return isThere() || run('npx', ['playwright', 'install', 'chromium']);
}

/** Does what is not yet done. The server starts without a missing part, and says what is off. */
export async function setUpSite({
  withStudio,
}: {
  withStudio: boolean;
}): Promise<{ missing: string[] }> {
  const found = { ffmpeg: await ensureFfmpeg(), 'the media worker': await ensureMediaWorker() };
  await ensureClient();
  if (withStudio) await ensureStudio();
  return { missing: absent(found) };
}

/** Tests and benchmarks use real parts, and so cannot do without any of them. */
export async function setUpTests(): Promise<void> {
  const { missing } = await setUpSite({ withStudio: true });
  missing.push(
    ...absent({
      PostgreSQL: await ensurePostgres(),
      Chromium: await ensureChromium(),
      ps: await ensurePs(),
      nginx: !process.env.TEST_FULL || (await ensureNginx()),
    }),
  );
  if (missing.length === 0) return;
  console.error(
    `This needs ${missing.join(' and ')}. The lines above say how to get what is missing.`,
  );
  process.exit(1);
}

const absent = (found: Record<string, boolean>): string[] =>
  Object.keys(found).filter((name) => !found[name]);

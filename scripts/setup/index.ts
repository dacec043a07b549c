import { findProgram } from '#server/platform/tools.ts';
import { ensureClient, ensureStudio } from './builds.ts';
import { ensureMediaWorker } from './media-worker.ts';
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

export const absent = (found: Record<string, boolean>): string[] =>
  Object.keys(found).filter((name) => !found[name]);

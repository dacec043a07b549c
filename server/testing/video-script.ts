import { fileURLToPath } from 'node:url';
import { build, type Rollup } from 'vite';

/** `video-page.ts`, as a script for a browser. */
export async function buildVideoScript(): Promise<string | undefined> {
  const entry = fileURLToPath(new URL('./video-page.ts', import.meta.url));
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { lib: { entry, formats: ['iife'], name: 'page' }, write: false },
  })) as Rollup.RollupOutput[];
  return bundle?.output[0].code;
}

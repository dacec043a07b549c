import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Where the built client is. The variable lets several builds live beside one checkout. */
export const CLIENT_FOLDER = process.env.FOOTLIGHT_CLIENT_DIR ?? join(PROJECT_ROOT, 'dist/client');

export const RELEASE = (
  JSON.parse(readFileSync(join(PROJECT_ROOT, 'package.json'), 'utf8')) as { version: string }
).version;

/** The version that the built client carries in its page, as `release+hash`. */
export function clientVersion(): string {
  const page = join(CLIENT_FOLDER, 'index.html');
  const html = existsSync(page) ? readFileSync(page, 'utf8') : '';
  return /<meta name="version" content="([^"]+)"/.exec(html)?.[1] ?? `${RELEASE}+unbuilt`;
}

// Plain JavaScript with no dependencies, as it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function fail(message) {
  console.error(message);
  process.exit(1);
}

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  fail(`Footlight needs Node 20.19 or later, and this is ${process.versions.node}.`);
}

/** Installs a clone's packages whenever its lockfile has changed. An installed copy has none. */
function installPackages() {
  const lockfile = join(root, 'package-lock.json');
  if (!existsSync(lockfile)) return;
  const wanted = createHash('sha256').update(readFileSync(lockfile)).digest('hex');
  const stamp = join(root, 'node_modules/.footlight-lockfile');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  console.log('Set-up: installing packages');
  // `npm ci` would first delete packages that are already right.
  const verb = existsSync(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  const flags = [
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  const shell = process.platform === 'win32';
  const { status } = spawnSync('npm', [...verb, ...flags], { cwd: root, stdio: 'inherit', shell });
  if (status !== 0)
    fail('The packages could not be installed. Mend what npm reports above, and run this again.');
  writeFileSync(stamp, wanted);
}

/** After this, TypeScript files can be imported. */
export async function bootstrap() {
  checkNode();
  installPackages();
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: join(root, 'tsconfig.json') });
}

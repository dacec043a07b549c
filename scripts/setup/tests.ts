import { existsSync } from 'node:fs';
import { findProgram } from '#server/platform/tools.ts';
import { findSeaweed, seaweedFolder } from '#server/testing/bucket.ts';
import { findNginx } from '#server/testing/nginx.ts';
import { findPostgres } from '#server/testing/postgres.ts';
import { findValkey } from '#server/testing/valkey.ts';
import { absent, setUpSite } from './index.ts';
import { run, say } from './shell.ts';
import { installSystemPackages, type Need } from './system-packages.ts';

const ensure = async (found: string | undefined, need: Need): Promise<boolean> =>
  Boolean(found) || installSystemPackages(need);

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

/** For programs that Debian does not have. */
export function installFromCondaForge(name: string, folder: string, purpose: string): boolean {
  if (!findProgram('micromamba')) {
    say(`for ${purpose}, put the programs of ${name} on the PATH, or install micromamba`);
    return false;
  }
  say(`installing ${name} from conda-forge, for ${purpose}`);
  return run('micromamba', ['create', '-qy', '-p', folder, '-c', 'conda-forge', name]);
}

/** What only `npm run test:full` starts. */
const ensureServers = async (): Promise<Record<string, boolean>> => ({
  nginx: await ensure(findNginx(), {
    purpose: 'the proxy tests',
    debian: ['nginx-light'],
    homebrew: 'nginx',
  }),
  coturn: await ensure(findProgram('turnserver'), {
    purpose: 'the relay tests',
    debian: ['coturn'],
    homebrew: 'coturn',
  }),
  OpenSSL: await ensure(findProgram('openssl'), { purpose: 'the TLS tests', debian: ['openssl'] }),
  'Valkey or Redis': await ensure(findValkey(), {
    purpose: 'the tests of several processes',
    debian: ['redis-server'],
    homebrew: 'valkey',
  }),
  Prometheus: await ensure(findProgram('promtool'), {
    purpose: 'the test of the sample alerts',
    debian: ['prometheus'],
    homebrew: 'prometheus',
  }),
  SeaweedFS:
    Boolean(findSeaweed()) ||
    installFromCondaForge('seaweedfs', seaweedFolder(), 'the storage tests'),
});

/** Tests and benchmarks use real parts, and so cannot do without any of them. */
export async function setUpTests(): Promise<void> {
  const { missing } = await setUpSite({ withStudio: true });
  missing.push(
    ...absent({
      PostgreSQL: await ensure(findPostgres(), {
        purpose: 'the database tests',
        debian: ['postgresql'],
        homebrew: 'postgresql',
      }),
      Chromium: await ensureChromium(),
      ps: await ensure(findProgram('ps'), { purpose: 'the crash tests', debian: ['procps'] }),
      ...(process.env.TEST_FULL && (await ensureServers())),
    }),
  );
  if (missing.length === 0) return;
  console.error(
    `This needs ${missing.join(' and ')}. The lines above say how to get what is missing.`,
  );
  process.exit(1);
}

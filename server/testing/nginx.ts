import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, isExecutable } from '../platform/tools.ts';
import type { TestCertificate } from './certificate.ts';

/** Debian keeps it off an ordinary user's PATH. */
export const findNginx = (): string | undefined =>
  findProgram('nginx') ?? ['/usr/sbin/nginx'].find(isExecutable);

/** Runs the documented configuration, on other ports, and with TLS if given a certificate. Gives what stops it. */
export async function startNginx(
  port: number,
  sitePorts: number | number[],
  tls?: TestCertificate,
): Promise<() => Promise<void>> {
  const program = findNginx();
  if (!program) throw new Error('This test needs nginx. `npm run test:full` installs it.');
  const folder = await mkdtemp(join(tmpdir(), 'footlight-nginx-'));
  await chmod(folder, 0o755);
  const upstreams = [sitePorts].flat().map((one) => `server 127.0.0.1:${one};`);
  const site = (await readFile(new URL('../../deploy/nginx.conf', import.meta.url), 'utf8'))
    .replace('443 ssl http2', `127.0.0.1:${port}${tls ? ' ssl http2' : ''}`)
    .replace('server 127.0.0.1:3000;', upstreams.join(' '))
    .replace('/var/cache/nginx-footlight', join(folder, 'cache'))
    .replace(/ssl_certificate .*/, tls ? `ssl_certificate ${tls.cert};` : '')
    .replace(/ssl_certificate_key .*/, tls ? `ssl_certificate_key ${tls.key};` : '');
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${join(folder, name)};`)
    .join(' ');
  const config = join(folder, 'nginx.conf');
  await writeFile(
    config,
    `daemon off; pid nginx.pid; events {} http { access_log off; ${scratch}\n${site} }`,
  );
  const nginx = spawn(program, ['-p', folder, '-c', config, '-e', 'stderr'], { stdio: 'inherit' });
  const closed = once(nginx, 'close');
  return async () => {
    nginx.kill('SIGTERM');
    await closed;
    await rm(folder, { recursive: true, force: true });
  };
}

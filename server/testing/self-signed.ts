import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** The paths of two PEM files. */
export interface TestCertificate {
  cert: string;
  key: string;
}

/** A self-signed certificate for this machine's loopback names. */
export async function writeCertificate(folder: string): Promise<TestCertificate> {
  const command =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout key.pem -out cert.pem';
  await promisify(execFile)('openssl', command.split(' '), { cwd: folder });
  return { cert: join(folder, 'cert.pem'), key: join(folder, 'key.pem') };
}

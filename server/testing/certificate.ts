import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeCertificate, type TestCertificate } from './self-signed.ts';

export type { TestCertificate };

/** A self-signed certificate for this machine's loopback names, for the length of the test. */
export async function makeCertificate(): Promise<TestCertificate> {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-tls-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return writeCertificate(folder);
}

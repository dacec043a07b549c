import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const RELEASES = join(import.meta.dirname, 'releases');
export const releaseNames = (): string[] => readdirSync(RELEASES);

/** The stored data is the demo's, so this guards nothing. */
export const PASSPHRASE = 'footlight-demo';

/** What a release's stored data held, as the site itself told it. */
export interface Facts {
  /** The embedded engine cannot open the folder of another major version. */
  embeddedPostgres: string;
  rows: Record<string, number>;
  tokens: Record<string, number>;
  /** Each stored file's SHA-256. */
  files: Record<string, string>;
}

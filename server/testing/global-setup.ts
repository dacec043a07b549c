import { startPostgres } from './postgres.ts';

/** Vitest runs this once. Its workers inherit the address, unless one is given already. */
export default async function setUp(): Promise<(() => Promise<void>) | undefined> {
  const { TEST_ENGINES, TEST_POSTGRES_URL } = process.env;
  if (!TEST_ENGINES?.includes('postgres') || TEST_POSTGRES_URL) return undefined;
  // No test cuts the power, so none needs to wait for the disk.
  const postgres = await startPostgres(['-c', 'fsync=off']);
  process.env.TEST_POSTGRES_URL = postgres.url;
  return postgres.stop;
}

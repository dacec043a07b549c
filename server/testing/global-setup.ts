import { startPostgres } from './postgres.ts';

/** Vitest runs this once. Its workers inherit the address, unless one is given already. */
export default async function setUp(): Promise<(() => Promise<void>) | undefined> {
  const { TEST_ENGINES, TEST_POSTGRES_URL } = process.env;
  if (!TEST_ENGINES?.includes('postgres') || TEST_POSTGRES_URL) return undefined;
  const postgres = await startPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  return postgres.stop;
}

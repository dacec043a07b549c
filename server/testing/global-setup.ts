import { startPostgres } from './postgres.ts';

/** Vitest runs this once. Its workers inherit the address. */
export default async function setUp(): Promise<(() => Promise<void>) | undefined> {
  if (!process.env.TEST_ENGINES?.includes('postgres')) return undefined;
  const postgres = await startPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  return postgres.stop;
}

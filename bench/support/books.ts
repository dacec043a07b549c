import { verifyLedger } from '#server/ledger/index.ts';
import { connectDatabase } from '#server/platform/db/open.ts';
import type { RealSite } from './real-site.ts';

/** Throws unless the ledger adds up and holds exactly the tips that were acknowledged. */
export async function checkBooks({ databaseUrl: url }: RealSite, tips: number): Promise<void> {
  const db = await connectDatabase({ url, dataPath: '', log: console });
  try {
    const { problems } = await verifyLedger(db);
    if (problems.length > 0) throw new Error(`The ledger is wrong: ${problems.join(' ')}`);
    const { count } = await db.root
      .selectFrom('tips')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    if (count !== tips) throw new Error(`${tips} tips were acknowledged, and ${count} stored.`);
  } finally {
    await db.root.destroy();
  }
}

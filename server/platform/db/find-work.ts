import { sql } from 'kysely';
import type { FindWork } from '../jobs.ts';
import type { Reader } from './database.ts';

export const findWorkIn =
  (db: Reader): FindWork =>
  async (groups) => {
    const answers = groups.map((queries) =>
      sql.join(
        queries.map((query) => sql`exists (${query})`),
        sql` or `,
      ),
    );
    const { rows } = await sql<{ found: boolean[] }>`
      select array[${sql.join(answers)}] as found`.execute(db);
    return rows[0]?.found ?? [];
  };

import type { PostgresPool, PostgresPoolClient } from 'kysely';
import { LRUCache } from 'lru-cache';
import type pg from 'pg';

/** A statement is prepared once this process has run it so often. */
const USES_BEFORE_PREPARING = 20;
/** Each connection keeps each prepared statement in PostgreSQL's memory. */
const MAX_PREPARED = 200;
/** A plan that was made for a small table must not outlive its growth. */
const QUERIES_PER_PLAN = 2000;
/** "Cached plan must not change result type": a newer release has migrated a table under us. */
const STALE_STATEMENT = '0A000';

/** Spares PostgreSQL the parsing and planning of the statements that run all the time. */
export function withPreparedStatements(pool: pg.Pool): PostgresPool {
  const uses = new LRUCache<string, number>({ max: 10 * MAX_PREPARED });
  const names = new Map<string, string>();
  const wrappers = new WeakMap<pg.PoolClient, PostgresPoolClient & { queries: number }>();
  let namesGiven = 0;

  function nameOf(text: string): string | undefined {
    if (names.has(text) || names.size >= MAX_PREPARED) return names.get(text);
    const count = (uses.get(text) ?? 0) + 1;
    uses.set(text, count);
    if (count >= USES_BEFORE_PREPARING) names.set(text, `footlight_${++namesGiven}`);
    return names.get(text);
  }

  function wrap(client: pg.PoolClient): PostgresPoolClient & { queries: number } {
    async function query(text: string, values: unknown[]): Promise<pg.QueryResult> {
      wrapper.queries++;
      // Without values, the text may hold several statements.
      const name = values.length > 0 ? nameOf(text) : undefined;
      try {
        return await client.query({ name, text, values });
      } catch (error) {
        if (!name || (error as { code?: string }).code !== STALE_STATEMENT) throw error;
        names.clear();
        // Within a transaction this fails too, and the caller's next attempt succeeds.
        return client.query(text, values);
      }
    }
    const wrapper = {
      queries: 0,
      query: query as unknown as PostgresPoolClient['query'],
      release: () => client.release(),
    };
    wrappers.set(client, wrapper);
    return wrapper;
  }

  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect();
      const wrapper = wrappers.get(client) ?? wrap(client);
      if (wrapper.queries >= QUERIES_PER_PLAN) {
        wrapper.queries = 0;
        // A broken connection says so at the caller's own query.
        await client.query('discard plans').catch(() => {});
      }
      return wrapper;
    },
  };
}

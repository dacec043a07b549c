import pg from 'pg';
import type { Logger } from 'pino';
import { OperatorError } from '../settings.ts';
import { parsers } from './parsers.ts';

const types: pg.CustomTypesConfig = {
  getTypeParser: (id: number): unknown => parsers[id] ?? pg.types.getTypeParser(id),
};

export async function openPostgresPool(url: string, log: Pick<Logger, 'warn'>): Promise<pg.Pool> {
  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 10_000 });
  // An unheard error ends the process. The pool replaces the connection by itself.
  pool.on('error', (error) => log.warn({ reason: error.message }, 'lost a database connection'));
  pool.on('connect', (client) => client.on('error', () => {}));
  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`Cannot connect to the database in DATABASE_URL: ${message || code}.`);
  }
  return pool;
}

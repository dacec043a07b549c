import pg from 'pg';
import type { Bench } from '../support/benchmark.ts';

export const MODEL_ACCOUNT = 0;

const TABLES = `
  create table accounts (id integer primary key, balance bigint not null check (balance >= 0));
  create table transfers (
    id bigint generated always as identity primary key,
    sender integer not null,
    receiver integer not null,
    amount bigint not null,
    created_at timestamptz not null default now()
  );`;

const STEPS = {
  debit: 'update accounts set balance = balance - 1 where id = $1',
  record: `insert into transfers (sender, receiver, amount) values ($1, ${MODEL_ACCOUNT}, 1)`,
};

/**
 * The peer for tips: one transaction for each, in prepared statements, on a connection for each
 * sender. The row that all of them want is locked last. It has no HTTP, login or events.
 */
export async function openPlainLedger(
  bench: Bench,
  serverUrl: string,
  senders: number,
): Promise<(() => Promise<unknown>)[]> {
  async function connect(url: string): Promise<pg.Client> {
    const client = new pg.Client(url);
    await client.connect();
    bench.defer(() => client.end());
    return client;
  }

  await (await connect(serverUrl)).query('create database plain');
  const url = new URL('plain', serverUrl).href;
  await (
    await connect(url)
  ).query(`${TABLES} insert into accounts select id, 1e9 from generate_series(0, ${senders}) id`);

  return Promise.all(
    Array.from({ length: senders }, async (_, index) => {
      const client = await connect(url);
      return async () => {
        await client.query('begin');
        for (const [name, text] of Object.entries(STEPS))
          await client.query({ name, text, values: [index + 1] });
        await client.query({
          name: 'credit',
          text: 'update accounts set balance = balance + 1 where id = $1',
          values: [MODEL_ACCOUNT],
        });
        await client.query('commit');
      };
    }),
  );
}

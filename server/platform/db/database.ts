import { AsyncLocalStorage } from 'node:async_hooks';
import { Kysely, PostgresDialect, type PostgresPool, type Transaction } from 'kysely';
import type { Tables } from './tables.ts';

/** An open transaction. Whatever writes takes one, so that its caller decides what is atomic. */
export type Tx = Transaction<Tables>;

/** The root handle or a transaction. Whatever only reads takes one. */
export type Reader = Kysely<Tables>;

export interface Database {
  engine: 'embedded' | 'postgres';
  /** Using it inside a transaction throws: on the embedded engine it would wait for ever. */
  root: Reader;
  /** Commits when `work` resolves. It must not await anything but the database. */
  transaction: <Result>(work: (tx: Tx) => Promise<Result>) => Promise<Result>;
}

interface Hooks {
  isOpen: boolean;
  before: (() => Promise<unknown>)[];
  after: (() => void)[];
}

const hooksByTx = new WeakMap<Tx, Hooks>();
const current = new AsyncLocalStorage<Hooks | undefined>();

function hooksOf(tx: Tx): Hooks {
  const hooks = hooksByTx.get(tx);
  if (!hooks?.isOpen) throw new Error('This transaction has ended.');
  return hooks;
}

/** Runs as the last work of the transaction. */
export function beforeCommit(tx: Tx, work: () => Promise<unknown>): void {
  hooksOf(tx).before.push(work);
}

/** Runs only if the transaction commits. It must not throw. */
export function afterCommit(tx: Tx, notify: () => void): void {
  hooksOf(tx).after.push(notify);
}

/** The name of the unique or check constraint that an error reports, if it reports one. */
export function violatedConstraint(error: unknown): string | undefined {
  return (error as { constraint?: string } | null)?.constraint;
}

/**
 * `isTrusting` leaves out the check on the root handle. Following a transaction across its awaits
 * slows every promise in the process, and with a pool of connections the mistake does not hang.
 */
export function createDatabase(
  engine: Database['engine'],
  pool: PostgresPool,
  isTrusting = false,
): Database {
  const guarded: PostgresPool = {
    connect() {
      if (current.getStore()?.isOpen) {
        throw new Error('The root database handle was used inside a transaction. Pass the tx.');
      }
      return pool.connect();
    },
    end: () => pool.end(),
  };
  const root = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: guarded }) });

  async function transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const hooks: Hooks = { isOpen: true, before: [], after: [] };
    const run = async (tx: Tx): Promise<Result> => {
      hooksByTx.set(tx, hooks);
      try {
        const outcome = await work(tx);
        for (const finish of hooks.before) await finish();
        return outcome;
      } finally {
        hooks.isOpen = false;
      }
    };
    const result = await root
      .transaction()
      .execute((tx) => (isTrusting ? run(tx) : current.run(hooks, run, tx)));
    for (const notify of hooks.after) notify();
    return result;
  }

  return { engine, root, transaction };
}

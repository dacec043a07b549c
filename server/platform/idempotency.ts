import { sql } from 'kysely';
import { Refusal } from '#protocol/refusal.ts';
import type { Route } from '#protocol/route.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { DAY, type Clock } from './clock.ts';
import type { Reader, Tx } from './db/database.ts';
import type { Json, Migrations } from './db/tables.ts';
import { fingerprint } from './signer.ts';

declare module './db/tables.ts' {
  interface Tables {
    idempotency_keys: { id: string; request_hash: string; answer: Json<unknown>; created_at: Date };
  }
}

export const idempotencyMigrations: Migrations = {
  '0003_idempotency': `
    create table idempotency_keys (
      id text primary key,
      request_hash text not null,
      answer jsonb not null,
      created_at timestamptz not null
    );`,
  '0301_idempotency_by_age':
    'create index idempotency_keys_by_age on idempotency_keys (created_at)',
};

/** No client retries a call for anything like this long. */
const KEPT_MS = 30 * DAY;
const PRUNE_PAGE = 5000;

/** In pages, so that a tip never waits long for the embedded database's one connection. */
export async function pruneIdempotencyKeys(db: Reader, clock: Clock): Promise<void> {
  for (let pruned = PRUNE_PAGE; pruned === PRUNE_PAGE;) {
    const { rows } = await sql`
      delete from idempotency_keys where id in (
        select id from idempotency_keys where created_at < ${clock.date(-KEPT_MS)}
        limit ${PRUNE_PAGE} for update skip locked
      ) returning 1`.execute(db);
    pruned = rows.length;
  }
}

export interface Attempt {
  userId: number;
  /** Without one, the attempt is always taken as new. */
  idempotencyKey: string | undefined;
  /** Everything that the caller chose. The same key with other parameters is refused. */
  parameters: unknown;
}

interface Keyed<A> {
  attempt: A;
  index: number;
  id: string | undefined;
  hash: string;
}

/** The order of a record's fields means nothing, so it must not change the hash. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

async function lockAndRecall<Answer>(
  tx: Tx,
  ids: string[],
): Promise<Map<string, { hash: string; answer: Answer }>> {
  if (ids.length === 0) return new Map();
  // A statement of its own, so that the next one sees what the lock's last holder committed.
  await sql`
    select count(pg_advisory_xact_lock(lock)) from (
      select distinct hashtextextended(id, 0) as lock from unnest(${ids}::text[]) id order by lock
    ) locks`.execute(tx);
  const { rows } = await sql<{ id: string; hash: string; answer: Answer }>`
    select id, request_hash as hash, answer from idempotency_keys
    where id = any(${ids}::text[])`.execute(tx);
  return new Map(rows.map((row) => [row.id, row]));
}

/**
 * Answers a batch of attempts at one route, in their order. `decide` gets only those that have
 * not succeeded before, and its successes are stored in the same transaction. Refusals are not
 * stored, so a refused key can be used again.
 */
export async function decideOnce<A extends Attempt, Answer>(
  tx: Tx,
  { route, attempts, now }: { route: Route; attempts: A[]; now: Date },
  decide: (fresh: A[]) => Promise<(Answer | Refusal)[]>,
): Promise<(Answer | Refusal)[]> {
  let waiting = attempts.map((attempt, index): Keyed<A> => {
    const { userId, idempotencyKey: key, parameters } = attempt;
    const id = key && `${userId}:${fingerprint(`${route.method} ${route.path} ${key}`)}`;
    return { attempt, index, id, hash: fingerprint(canonical(parameters)) };
  });
  const known = await lockAndRecall<Answer>(
    tx,
    waiting.flatMap(({ id }) => id || []),
  );
  const answers: (Answer | Refusal)[] = [];
  const learnt: { id: string; hash: string; answer: Answer }[] = [];

  // A copy within the batch waits a round, to see how the first one ended.
  while (waiting.length > 0) {
    const fresh: Keyed<A>[] = [];
    const copies: Keyed<A>[] = [];
    for (const one of waiting) {
      const first = one.id ? known.get(one.id) : undefined;
      if (first) {
        answers[one.index] =
          first.hash === one.hash ? first.answer : shellRefusals.idempotency_conflict();
      } else {
        (one.id && fresh.some(({ id }) => id === one.id) ? copies : fresh).push(one);
      }
    }
    const decided = fresh.length > 0 ? await decide(fresh.map(({ attempt }) => attempt)) : [];
    fresh.forEach(({ index, id, hash }, place) => {
      const answer = decided[place];
      if (answer === undefined) throw new Error('An attempt was left without an answer.');
      answers[index] = answer;
      if (!id || answer instanceof Refusal) return;
      known.set(id, { hash, answer });
      learnt.push({ id, hash, answer });
    });
    waiting = copies;
  }

  if (learnt.length > 0) {
    await sql`
      insert into idempotency_keys (id, request_hash, answer, created_at)
      select id, hash, answer, ${now}::timestamptz
      from jsonb_to_recordset(${JSON.stringify(learnt)}::jsonb) as (id text, hash text, answer jsonb)
    `.execute(tx);
  }
  return answers;
}

/** {@link decideOnce} for one attempt. `act` refuses by throwing, which ends the transaction. */
export async function answerOnce<Answer>(
  tx: Tx,
  { route, now, ...attempt }: Attempt & { route: Route; now: Date },
  act: () => Promise<Answer>,
): Promise<Answer> {
  const [answer] = await decideOnce(tx, { route, now, attempts: [attempt] }, async () => [
    await act(),
  ]);
  if (answer instanceof Refusal) throw answer;
  return answer as Answer;
}

import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { insertUser } from '#server/account/index.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { verifyLedger } from './index.ts';

const SEED = Number(process.env.TEST_SEED ?? 20261225);
const PEOPLE = 3;

const person = fc.nat(PEOPLE - 1);
const tokens = fc.integer({ min: 1, max: 40 });
const hold = fc.constantFrom('a', 'b');
const shares = fc.array(fc.record({ userId: person, perMillion: fc.nat(500_000) }), {
  maxLength: 2,
});
const kind = (name, fields) =>
  fc.record({ kind: fc.constant(name), userId: person, ...fields }, { noNullPrototype: true });
const anyMove = fc.oneof(
  {
    weight: 2,
    arbitrary: kind('issue', { tokens, funding: fc.constantFrom('paid', 'adjustment', 'import') }),
  },
  kind('spend', { tokens, shares }),
  kind('hold', { tokens, hold }),
  kind('capture', { tokens: fc.integer({ min: 1, max: 12 }), hold, shares }),
  kind('release', { hold }),
);

/** The rules once more, in plain numbers and with no accounts, fundings or entries. */
function createReference() {
  const people = Array.from({ length: PEOPLE }, () => ({ tokens: 0, earned: 0, holds: {} }));
  function apply(move) {
    const owner = people[move.userId];
    const held = owner.holds[move.hold];
    if (move.kind === 'hold' && held !== undefined) return 'hold_exists';
    if (move.kind === 'spend' || move.kind === 'hold') {
      if (owner.tokens < move.tokens) return 'not_enough_tokens';
      owner.tokens -= move.tokens;
    } else if (move.kind !== 'issue') {
      if (held === undefined) return 'hold_unknown';
      if (held === 'closed') return 'hold_closed';
      if (move.tokens > held) return 'hold_exceeded';
    }
    if (move.kind === 'issue') owner.tokens += move.tokens;
    if (move.kind === 'hold') owner.holds[move.hold] = move.tokens;
    if (move.kind === 'capture') owner.holds[move.hold] -= move.tokens;
    if (move.kind === 'release')
      [owner.tokens, owner.holds[move.hold]] = [owner.tokens + held, 'closed'];
    for (const share of move.shares ?? [])
      people[share.userId].earned += move.tokens * share.perMillion;
    return owner.tokens;
  }
  return { people, apply };
}

describe.each(ENGINES)('any sequence of moves on %s', (engine) => {
  let site, db;
  let made = 0;
  beforeAll(async () => {
    site = await startTestSite({ engine, env: { FOOTLIGHT_PROMOTION_BUDGET_TOKENS: '300' } });
    ({ db } = site.platform);
  });
  afterAll(() => site.stop());

  /** New users, and a way to post moves that name them by number. */
  async function newPeople() {
    const ids = [];
    await db.transaction(async (tx) => {
      while (ids.length < PEOPLE) {
        const username = `person${++made}`;
        const fields = { username, email: `${username}@example.com`, created_at: new Date() };
        ids.push((await insertUser(tx, fields, 'no password')).id);
      }
    });
    const named = (one) => ({ ...one, userId: ids[one.userId] });
    const real = (move) => ({
      ...named(move),
      type: 'test',
      memo: 'a test',
      ...(move.shares && { shares: move.shares.map(named) }),
    });
    return { ids, post: (batch) => db.transaction((tx) => site.ledger.post(tx, batch.map(real))) };
  }

  test('gives the outcomes of a simple reference, however it is batched', async () => {
    const seen = new Set();
    const batches = fc.array(fc.array(anyMove, { maxLength: 15 }), { minLength: 3, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(batches, async (all) => {
        const { ids, post } = await newPeople();
        const reference = createReference();
        for (const batch of all) {
          const outcomes = await post(batch);
          expect(outcomes.map((one) => one.refusal ?? one.balance.tokens)).toEqual(
            batch.map(reference.apply),
          );
          outcomes.forEach((one, index) => seen.add(one.refusal ?? batch[index].kind));
        }
        for (const [index, { tokens: left, earned }] of reference.people.entries()) {
          expect((await site.ledger.balanceOf(db.root, ids[index])).tokens).toBe(left);
          expect((await site.ledger.earningsOf(db.root, ids[index])).total).toBe(earned / 1e6);
        }
      }),
      { seed: SEED, numRuns: 60 },
    );
    expect([...seen].sort()).toEqual([
      ...['capture', 'hold', 'hold_closed', 'hold_exceeded', 'hold_exists', 'hold_unknown'],
      ...['issue', 'not_enough_tokens', 'release', 'spend'],
    ]);
    expect((await verifyLedger(db)).problems).toEqual([]);
  });

  test('keeps the books balanced when batches race, with reversals and promotions', async () => {
    const funding = fc.constantFrom('paid', 'promotion', 'credit');
    const move = fc.oneof(
      { weight: 4, arbitrary: anyMove },
      kind('issue', { tokens, funding }),
      kind('reclaim', { tokens, funding }),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(move, { maxLength: 10 }), { minLength: 4, maxLength: 8 }),
        async (all) => {
          const { ids, post } = await newPeople();
          await db.transaction((tx) => site.ledger.setCreditLimit(tx, ids[0], 50));
          await Promise.all(all.map(post));
          const accounts = await db.root.selectFrom('ledger_accounts').select('balance').execute();
          expect(accounts.reduce((sum, { balance }) => sum + balance, 0)).toBe(0);
        },
      ),
      { seed: SEED, numRuns: 30 },
    );
    expect((await verifyLedger(db, { pageSize: 200 })).problems).toEqual([]);
  });
});

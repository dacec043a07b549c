import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { verifyLedger } from './index.ts';

describe.each(ENGINES)('verifying the ledger on %s', (engine) => {
  let site, db, tip;
  beforeAll(async () => {
    site = await startTestSite({ engine });
    ({ db } = site.platform);
    const [{ user }, { user: model }] = [await site.member(), await site.model()];
    expect([user.id, model.id]).toEqual([1, 2]);
    const move = {
      kind: 'spend',
      type: 'tip',
      userId: 1,
      tokens: 3,
      shares: [{ userId: 2, perMillion: 500_000 }],
    };
    tip = () => db.transaction((tx) => site.ledger.mustPost(tx, move));
    await db.transaction((tx) =>
      site.ledger.grant(tx, { userId: 1, tokens: 100_000, reason: 'a test' }),
    );
    for (let count = 0; count < 6; count++) await tip();
  });
  afterAll(() => site.stop());

  /** Does what only a superuser or a bad disk could, verifies, and then rolls it back. */
  const verifyAfter = (statements) =>
    db
      .transaction(async (tx) => {
        await sql.raw(`set local session_replication_role = replica; ${statements}`).execute(tx);
        throw await verifyLedger({ ...db, root: tx }, { pageSize: 2 });
      })
      .catch((verdict) => verdict);

  test('passes a sound ledger, whatever the size of a page', async () => {
    const sound = {
      ok: true,
      problems: [],
      summary: expect.stringMatching(/balances.*checked: 7\./),
    };
    for (const pageSize of [1, 2, 1000])
      expect(await verifyLedger(db, { pageSize })).toEqual(sound);
    expect(await verifyAfter('select 1')).toEqual(sound);
  });

  test.each([
    [
      "update ledger_accounts set adjustment = adjustment + 1000000 where id = 'wallet:1'",
      'wallet:1 shows 99983 adjustment tokens, but its entries make 99982.',
    ],
    [
      'update ledger_entries set amount = amount + 1 where transfer_id = 7 and line = 2',
      'Transfer 7 does not sum to zero.',
    ],
    [
      "update ledger_entries set funding = 'paid' where transfer_id = 4",
      'wallet:1 was overdrawn by transfer 4.',
    ],
    ['delete from ledger_entries where transfer_id = 3', 'Transfer 3 has 0 of 3 entries.'],
    [
      'delete from ledger_entries where transfer_id = 7; delete from ledger_transfers where id = 7',
      'wallet:1 has 6 of 7 entries.',
    ],
    ['delete from ledger_transfers where id = 5', 'site:2 has an entry of the missing transfer 5.'],
    [
      "delete from ledger_accounts where id = 'site:2'",
      'Transfer 2 names an account that is missing.',
    ],
    [
      'update ledger_earnings set amount = amount * 2',
      expect.stringMatching(/^earnings:2 shows other earnings/),
    ],
    ['delete from ledger_earnings', expect.stringMatching(/^earnings:2 shows other earnings/)],
    [
      'alter table ledger_entries disable trigger ledger_keep_entries',
      'The trigger ledger_keep_entries is missing or off.',
    ],
  ])('catches: %s', async (statements, problem) => {
    expect(await verifyAfter(statements)).toEqual({
      ok: false,
      problems: expect.arrayContaining([problem]),
      summary: expect.stringContaining('does not balance'),
    });
  });

  test('raises no false alarm while transfers commit between its pages', async () => {
    let isTipping = true;
    let tips = 0;
    const tippers = [1, 2].map(async () => {
      for (; isTipping; tips++) await tip();
    });
    const verdicts = [];
    for (const pageSize of [3, 100, 1000]) verdicts.push(await verifyLedger(db, { pageSize }));
    isTipping = false;
    await Promise.all(tippers);
    expect(verdicts.flatMap(({ problems }) => problems)).toEqual([]);
    expect(tips).toBeGreaterThan(2);
  });
});

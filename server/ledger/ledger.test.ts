import { sql } from 'kysely';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { verifyLedger } from './index.ts';

describe.each(ENGINES)('the ledger on %s', (engine) => {
  let site;
  beforeAll(async () => {
    site = await startTestSite({ engine, env: { FOOTLIGHT_PROMOTION_BUDGET_TOKENS: '100' } });
  });
  afterEach(async () => expect((await verifyLedger(site.platform.db)).problems).toEqual([]));
  afterAll(() => site.stop());

  const post = (...moves) =>
    site.platform.db.transaction((tx) =>
      site.ledger.post(
        tx,
        moves.map((move) => ({ type: 'test', memo: 'a test', ...move })),
      ),
    );
  const verdicts = async (...moves) => (await post(...moves)).map((one) => one.refusal ?? 'ok');
  const account = (id) =>
    site.platform.db.root
      .selectFrom('ledger_accounts')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
  const tokens = async (userId) =>
    (await site.ledger.balanceOf(site.platform.db.root, userId)).tokens;

  async function buyerAndModel(paid = 100) {
    const [{ user }, { user: model }] = [await site.member(), await site.model()];
    const userId = user.id;
    if (paid) await post({ kind: 'issue', funding: 'paid', userId, tokens: paid });
    return { userId, modelId: model.id, shares: [{ userId: model.id, perMillion: 500_000 }] };
  }

  test('splits a single token exactly, and keeps earnings out of the wallet', async () => {
    const { userId, modelId } = await buyerAndModel();
    const studioId = (await site.member()).user.id;
    const shares = [
      { userId: modelId, perMillion: 333_333 },
      { userId: studioId, perMillion: 166_667 },
    ];
    await post({ kind: 'spend', userId, tokens: 1, shares });
    expect((await account(`earnings:${modelId}`)).balance).toBe(333_333);
    expect((await account(`earnings:${studioId}`)).balance).toBe(166_667);
    expect((await account(`site:${modelId}`)).balance).toBe(500_000);
    expect([await tokens(userId), await tokens(modelId)]).toEqual([99, 0]);
  });

  test('spends free tokens first, and earnings keep their funding', async () => {
    const { userId, modelId, shares } = await buyerAndModel();
    await post(
      { kind: 'issue', funding: 'adjustment', userId, tokens: 4 },
      { kind: 'spend', userId, tokens: 10, shares },
    );
    expect(await account(`earnings:${modelId}`)).toMatchObject({
      adjustment: 2_000_000,
      paid: 3_000_000,
    });
    expect(await account(`wallet:${userId}`)).toMatchObject({ adjustment: 0, paid: 94_000_000 });
  });

  test('a refusal is a value, and the rest of its batch goes on', async () => {
    const { userId, shares } = await buyerAndModel(30);
    const spend = (amount) => ({ kind: 'spend', userId, tokens: amount, shares });
    expect(await verdicts(spend(20), spend(20), spend(10), spend(1))).toEqual([
      ...['ok', 'not_enough_tokens', 'ok', 'not_enough_tokens'],
    ]);
  });

  test('a batch of hundreds takes as many statements as a batch of one', async () => {
    const { userId, shares } = await buyerAndModel(501);
    const statementsFor = (count) =>
      site.platform.db.transaction(async (tx) => {
        let statements = 0;
        const executor = tx.getExecutor();
        const execute = executor.executeQuery.bind(executor);
        executor.executeQuery = (...args) => (statements++, execute(...args));
        await site.ledger.post(
          tx,
          Array(count).fill({ kind: 'spend', type: 'test', userId, tokens: 1, shares }),
        );
        return statements;
      });
    // The first opens the model's account, which takes one more.
    expect([await statementsFor(1), await statementsFor(1), await statementsFor(499)]).toEqual([
      4, 3, 3,
    ]);
    expect(await tokens(userId)).toBe(0);
  });

  test("rolls back with its caller's transaction", async () => {
    const { userId, shares } = await buyerAndModel();
    const failing = site.platform.db.transaction(async (tx) => {
      await site.ledger.mustPost(tx, { kind: 'spend', type: 'test', userId, tokens: 40, shares });
      throw new Error('what it bought could not be stored');
    });
    await expect(failing).rejects.toThrow('could not be stored');
    expect(await tokens(userId)).toBe(100);
  });

  test('racing batches that name the same accounts in opposite orders all finish', async () => {
    const pair = [await buyerAndModel(), await buyerAndModel()];
    const moves = pair.map(({ userId, shares }) => ({ kind: 'spend', userId, tokens: 5, shares }));
    const results = await Promise.all(
      Array.from({ length: 30 }, (_, turn) => verdicts(...(turn % 2 ? moves : moves.toReversed()))),
    );
    expect(results.flat().filter((result) => result === 'ok')).toHaveLength(40);
  });

  test('promotions stop at their budget', async () => {
    const { userId } = await buyerAndModel(0);
    const free = (amount) => ({ kind: 'issue', funding: 'promotion', userId, tokens: amount });
    expect(await verdicts(free(60), free(41), free(40), free(1))).toEqual([
      'ok',
      'over_limit',
      'ok',
      'over_limit',
    ]);
  });

  test('credit goes only as far as the agreed limit', async () => {
    const { userId } = await buyerAndModel(0);
    const borrow = (amount) => ({ kind: 'issue', funding: 'credit', userId, tokens: amount });
    const setLimit = (limit) =>
      site.platform.db.transaction((tx) => site.ledger.setCreditLimit(tx, userId, limit));
    expect(await verdicts(borrow(1))).toEqual(['over_limit']);
    await setLimit(50);
    expect(await verdicts(borrow(51), borrow(30))).toEqual(['over_limit', 'ok']);
    await setLimit(0);
    expect(await verdicts(borrow(1))).toEqual(['over_limit']);
  });

  test('what a reversal cannot take back is debt, which blocks spending until it is repaid', async () => {
    const { userId, shares } = await buyerAndModel();
    await post(
      { kind: 'spend', userId, tokens: 70, shares },
      { kind: 'issue', funding: 'adjustment', userId, tokens: 5 },
      { kind: 'reclaim', funding: 'paid', userId, tokens: 100 },
    );
    const spend = { kind: 'spend', userId, tokens: 1, shares };
    expect((await account(`debt:${userId}`)).balance).toBe(-70_000_000);
    expect(await verdicts(spend, { kind: 'hold', userId, tokens: 1, hold: 'a' })).toEqual([
      'in_debt',
      'in_debt',
    ]);
    expect(await verdicts({ kind: 'issue', funding: 'paid', userId, tokens: 100 }, spend)).toEqual([
      'ok',
      'ok',
    ]);
    expect(await tokens(userId)).toBe(34);
  });

  test('a hold is placed once, captured in parts and closed once', async () => {
    const { userId, modelId, shares } = await buyerAndModel();
    const hold = { userId, hold: 'show:1:tick:1' };
    const place = { ...hold, kind: 'hold', tokens: 30 };
    const capture = (amount) => ({ ...hold, kind: 'capture', tokens: amount, shares });
    const release = { ...hold, kind: 'release' };

    expect(await verdicts(capture(1), release)).toEqual(['hold_unknown', 'hold_unknown']);
    expect(await verdicts(place, place)).toEqual(['ok', 'hold_exists']);
    expect(await tokens(userId)).toBe(70);
    expect(await verdicts(capture(5), capture(26), capture(5))).toEqual([
      'ok',
      'hold_exceeded',
      'ok',
    ]);
    const racing = await Promise.all(Array.from({ length: 8 }, () => verdicts(release)));
    expect(racing.flat().sort()).toEqual([...Array(7).fill('hold_closed'), 'ok']);
    expect(await verdicts(capture(1), place)).toEqual(['hold_closed', 'hold_exists']);
    expect(await tokens(userId)).toBe(90);
    expect((await account(`earnings:${modelId}`)).balance).toBe(5_000_000);
  });

  test('a grant is stored with its reason and its author', async () => {
    const { userId, modelId } = await buyerAndModel(0);
    const grant = (reason) =>
      site.platform.db.transaction((tx) =>
        site.ledger.grant(tx, { userId, tokens: 7, reason, actorId: modelId }),
      );
    await expect(grant(' ')).rejects.toThrow('needs its reason');
    const { transferId } = await grant('Outage on Friday');
    const { rows } =
      await sql`select type, memo, actor_id from ledger_transfers where id = ${transferId}`.execute(
        site.platform.db.root,
      );
    expect(rows).toEqual([{ type: 'adjustment', memo: 'Outage on Friday', actor_id: modelId }]);
  });

  test.each([0, -5, 1.5, NaN, 2 ** 53])('a move of %d tokens throws', async (amount) => {
    const { userId, shares } = await buyerAndModel();
    await expect(post({ kind: 'spend', userId, tokens: amount, shares })).rejects.toThrow(
      'whole tokens',
    );
  });

  describe('the database itself refuses', () => {
    let ids;
    beforeAll(async () => {
      ids = await buyerAndModel();
      const { userId, shares } = ids;
      await post(
        { kind: 'spend', userId, tokens: 10, shares },
        { kind: 'hold', userId, tokens: 1, hold: 'done' },
        { kind: 'release', userId, hold: 'done' },
        { kind: 'issue', funding: 'credit', userId, tokens: 1 },
      );
    });

    const transfer = (...entries) => `
      with transfer as (
        insert into ledger_transfers (id, type, entry_count, created_at)
        values (nextval('ledger_transfer_ids'), 'forged', 2, now()) returning id)
      insert into ledger_entries select id, entry.* from transfer,
        (values ${entries.map((entry, index) => `(${index + 1}, ${entry})`)}) entry`;

    test.each([
      ['an edited entry', 'update ledger_entries set amount = amount * 2', /append-only/],
      ['a removed entry', 'delete from ledger_entries', /append-only/],
      ['an emptied ledger', 'truncate ledger_entries', /append-only/],
      [
        'entries without a transfer',
        "insert into ledger_entries values (999999, 1, 'issuer:paid', 'paid', -1000000), (999999, 2, 'wallet:USER', 'paid', 1000000)",
        /written whole/,
      ],
      ['an edited transfer', "update ledger_transfers set memo = 'x'", /append-only/],
      ['a removed account', "delete from ledger_accounts where id = 'debt:USER'", /never removed/],
      [
        'an edited balance',
        "update ledger_accounts set paid = 0 where id = 'wallet:USER'",
        /Only a transfer/,
      ],
      [
        'an account born rich',
        "insert into ledger_accounts (id, kind, paid) values ('wallet:0', 'wallet', 1000000)",
        /Only a transfer/,
      ],
      [
        'a change of owner',
        "update ledger_accounts set owner_id = MODEL where id = 'wallet:USER'",
        /keeps its kind/,
      ],
      ['edited earnings', 'update ledger_earnings set amount = amount + 1', /Only a transfer/],
      [
        'a reopened hold',
        "update ledger_accounts set is_closed = false where id = 'hold:USER:done'",
        /closes once/,
      ],
      [
        'a payment into a closed hold',
        transfer("'wallet:USER', 'paid', -1000000", "'hold:USER:done', 'paid', 1000000"),
        /closes once/,
      ],
      [
        'a transfer without entries',
        "insert into ledger_transfers values (999999, 'x', null, null, 2, now())",
        /written whole/,
      ],
      [
        'entries added to an old transfer',
        "insert into ledger_entries values (1, 8, 'issuer:paid', 'paid', -1000000), (1, 9, 'wallet:USER', 'paid', 1000000)",
        /written whole/,
      ],
      [
        'a transfer that does not sum to zero',
        transfer("'wallet:USER', 'paid', -1000000", "'earnings:MODEL', 'paid', 2000000"),
        /sum to zero/,
      ],
      [
        'a change of funding',
        transfer("'wallet:USER', 'paid', -1000000", "'earnings:MODEL', 'import', 1000000"),
        /sum to zero/,
      ],
      [
        'an overdraft',
        transfer("'wallet:USER', 'paid', -91000000", "'earnings:MODEL', 'paid', 91000000"),
        /ledger_no_overdraft/,
      ],
      [
        'half a token in a wallet',
        transfer("'wallet:USER', 'paid', -500000", "'earnings:MODEL', 'paid', 500000"),
        /ledger_whole_tokens/,
      ],
      [
        'a promotion past the budget',
        transfer(
          "'issuer:promotion', 'promotion', -101000000",
          "'wallet:USER', 'promotion', 101000000",
        ),
        /ledger_within_limit/,
      ],
      [
        'credit past the limit',
        transfer("'credit:USER', 'credit', -1000000", "'wallet:USER', 'credit', 1000000"),
        /ledger_within_limit/,
      ],
    ])('%s', async (_, statement, message) => {
      const text = statement.replaceAll('USER', ids.userId).replaceAll('MODEL', ids.modelId);
      await expect(sql.raw(text).execute(site.platform.db.root)).rejects.toThrow(message);
    });
  });
});

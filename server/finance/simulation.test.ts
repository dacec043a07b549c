import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '#protocol/refusal.ts';
import { totalsByKind, verifyLedger } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import { createStorage, ENGINES } from '#server/testing/databases.ts';
import { Economy, RULES } from '#server/testing/economy.ts';
import { preparePayee } from '#server/testing/money.ts';
import { startTestSite } from '#server/testing/site.ts';

const SEED = Number(process.env.TEST_SEED ?? 20261225);
const OPERATIONS = Number(process.env.TEST_OPERATIONS ?? (process.env.TEST_FULL ? 10_000 : 800));
const SHARES = { tip: 50, private: 50, media: 50, fanclub: 80 };

/** The real site, with people, and with post-pay open to every member up to one fixed limit. */
async function startWorld(storage) {
  const world = { economy: new Economy(), orders: [], holds: [], payouts: [], serial: 0 };
  const start = async () => {
    const site = await startTestSite({
      storage,
      env: { FOOTLIGHT_PROMOTION_BUDGET_TOKENS: String(RULES.budget) },
    });
    const { clock } = site.platform;
    // Each simulated day starts just after a midnight, so that the real one never falls within it.
    clock.advance(
      (world.midnight ??= Math.ceil(clock.now() / DAY) * DAY) +
        world.economy.day * DAY -
        clock.now(),
    );
    const terms = () => ({ credit: { tokens: Infinity, refusal: 'credit_short' } });
    site.ledger.setSpendPolicy({
      termsOf: async (_, ids) => new Map(ids.map((id) => [id, terms()])),
      afterSpending: async () => {},
    });
    world.site = site;
  };
  await start();
  world.restart = () => world.site.stop().then(start);

  const { site } = world;
  const many = (length, make) => Promise.all(Array.from({ length }, make));
  world.members = await many(8, async () => (await site.member()).user.id);
  world.models = await many(3, async () => (await preparePayee(await site.model())).user);
  world.studio = (await preparePayee(await site.member({ roles: ['STUDIO_OWNER'] }))).user;
  await site.platform.db.transaction(async (tx) => {
    for (const id of world.members) await site.ledger.setCreditLimit(tx, id, RULES.creditLimit);
    const run = { prepared_by: world.members[0], created_at: new Date() };
    world.run = await tx.insertInto('payout_runs').values(run).returningAll().executeTakeFirst();
  });
  return world;
}

/**
 * Each operation acts on the site, and gives back what to do to the model if its transaction
 * commits. That part compares the two outcomes, and names what happened.
 */
function operationsOf(world, pick) {
  const { economy, site } = world;
  const { ledger, billing, payouts } = site;
  const choose = (list) => list[pick(list.length)];
  const remove = (list, item) => list.splice(list.indexOf(item), 1);
  const [userId, model, type, tokens] = [
    choose(world.members),
    choose(world.models),
    choose(Object.keys(SHARES)),
    1 + pick(200),
  ];
  const shares = ledger.sharesOf(type, model.id);
  const post = async (tx, move) =>
    (await ledger.post(tx, [{ type, userId, memo: 'simulated', ...move }]))[0];
  const agree = (outcome, expected) => (
    expect(outcome.ok).toBe(Boolean(expected)),
    outcome.refusal
  );

  return {
    async buy(tx) {
      const order = { id: `order${++world.serial}`, user_id: userId, tokens: tokens * 3 };
      const terms = {
        price_cents: tokens * 33,
        currency: '840',
        biller: 'ccbill',
        status: 'pending',
        pack_id: '1_100',
      };
      await tx
        .insertInto('orders')
        .values({ ...order, ...terms, created_at: new Date() })
        .execute();
      const isShort = pick(8) === 0;
      const amount = ((terms.price_cents - (isShort ? 1 : 0)) / 100).toFixed(2);
      const sale = {
        biller: 'ccbill',
        reference: `sale${order.id}`,
        orderId: order.id,
        currency: '840',
        amount,
      };
      for (let copies = 1 + pick(3); copies > 0; copies--) await billing.replaySale(tx, sale);
      return () =>
        isShort ? 'short' : void (economy.buy(userId, order.tokens), world.orders.push(order));
    },
    async reverse(tx) {
      const order = choose(world.orders);
      if (!order) return undefined;
      await billing.reverse(tx, order.id, choose(['refunded', 'charged_back']));
      return () =>
        order.isReversed
          ? 'again'
          : void (economy.reverse(order.user_id, order.tokens), (order.isReversed = true));
    },
    async give(tx) {
      const gift = Math.ceil((tokens * 1600) / OPERATIONS) + 10;
      const outcome = await post(tx, { kind: 'issue', funding: 'promotion', tokens: gift });
      return () => agree(outcome, economy.give(userId, gift));
    },
    async spend(tx) {
      const outcome = await post(tx, { kind: 'spend', tokens, shares });
      return () => {
        const purse = economy.take(userId, tokens);
        if (purse)
          world.refundable = {
            id: outcome.transferId,
            spend: economy.pay(userId, purse, tokens, model.id, SHARES[type]),
          };
        return agree(outcome, purse);
      };
    },
    async refund(tx) {
      if (!world.refundable) return undefined;
      const { id, spend } = world.refundable;
      await ledger.refundSpend(tx, id);
      return () => (spend.isRefunded ? 'again' : economy.refund(spend));
    },
    async hold(tx) {
      const hold = `show${++world.serial}`;
      const outcome = await post(tx, { kind: 'hold', hold, tokens });
      return () => {
        const purse = economy.take(userId, tokens);
        if (purse) world.holds.push({ hold, userId, purse, left: tokens });
        return agree(outcome, purse);
      };
    },
    async capture(tx) {
      const held = choose(world.holds);
      if (!held) return undefined;
      const part = Math.ceil(tokens / 3);
      const outcome = await post(tx, {
        kind: 'capture',
        hold: held.hold,
        userId: held.userId,
        tokens: part,
        shares,
      });
      return () => {
        if (part > held.left) return agree(outcome, false);
        held.left -= part;
        return agree(outcome, economy.pay(held.userId, held.purse, part, model.id, SHARES[type]));
      };
    },
    async release(tx) {
      const held = choose(world.holds);
      if (!held) return undefined;
      await post(tx, { kind: 'release', hold: held.hold, userId: held.userId });
      return () => void (remove(world.holds, held), economy.putBack(held.userId, held.purse));
    },
    async collect(tx) {
      await post(tx, { kind: 'collect', tokens });
      return () => economy.collect(userId, tokens);
    },
    async forgive(tx) {
      await post(tx, { kind: 'forgive' });
      return () => economy.forgive(userId);
    },
    async cut(tx) {
      const percent = pick(60);
      await ledger.setCuts(tx, model.id, [
        { payeeId: world.studio.id, perMillion: percent * 10_000 },
      ]);
      return () => void economy.cuts.set(model.id, percent);
    },
    async payout(tx) {
      const payee = choose([model, world.studio]);
      const pots = payee === model ? [`${model.id}`] : world.models.map(({ id }) => `cut of ${id}`);
      const payout = await payouts
        .request(tx, payee)
        .catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
      const ending = choose(['bank.paid', 'bank.paid', 'bank.failed']);
      const events = [
        { type: 'run.prepared', runId: world.run.id, by: world.members[0] },
        { type: 'run.approved', by: world.members[1] },
        { type: ending },
        { type: ending },
      ];
      for (const event of payout ? events : []) {
        await payouts.advance(
          tx,
          await tx.selectFrom('payouts').selectAll().where('id', '=', payout.id).executeTakeFirst(),
          event,
        );
      }
      return () => {
        const parts = economy.withdraw(pots);
        expect(payout?.cents).toBe(
          parts && [...parts.values()].reduce((sum, cents) => sum + cents),
        );
        if (!parts) return 'too little';
        world.refundable = undefined;
        if (ending === 'bank.failed') economy.restore(parts);
        else world.payouts.push(payout.cents);
        return ending;
      };
    },
    night: async () => () => void (site.platform.clock.advance(DAY), economy.day++),
  };
}

const WEIGHTS = {
  buy: 14,
  reverse: 4,
  give: 4,
  spend: 28,
  refund: 5,
  hold: 9,
  capture: 11,
  release: 9,
  collect: 3,
  forgive: 2,
  cut: 2,
  payout: 5,
  night: 4,
};
const DECK = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

async function compare({ site, economy, members, studio, payouts }) {
  const { root } = site.platform.db;
  for (const id of members)
    expect(await site.ledger.standingOf(root, id)).toEqual(economy.standing(id));
  const earners = await root
    .selectFrom('ledger_accounts')
    .select(['id', 'balance'])
    .where('kind', 'in', ['earnings', 'cut'])
    .where('balance', '>', 0)
    .execute();
  const pots = earners.map(({ id, balance }) => [
    id.replace('earnings:', '').replace(`cut:${studio.id}:`, 'cut of '),
    balance,
  ]);
  expect(Object.fromEntries(pots)).toEqual(
    Object.fromEntries([...economy.pots].filter(([, amount]) => amount !== 0)),
  );
  expect(await site.ledger.promotionLeft(root)).toBe(economy.budgetLeft);
  const paidOut = (await totalsByKind(root)).find(({ kind }) => kind === 'paid_out')?.balance ?? 0;
  expect(paidOut).toBe(payouts.reduce((sum, cents) => sum + cents * 100_000, 0));
}

test(
  `${OPERATIONS} mixed operations, with failures, agree with a simple model to the token`,
  { timeout: 1_200_000 },
  async () => {
    const storage = await createStorage(ENGINES.at(-1));
    const world = await startWorld(storage);
    const draws = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: OPERATIONS * 12 });
    const pick = (limit) => draws.pop() % limit;
    const crash = new Error('The transaction fails after its work is done.');
    const seen = new Set();
    try {
      for (let done = 1; done <= OPERATIONS;) {
        const name = DECK[pick(DECK.length)];
        const operation = operationsOf(world, pick)[name];
        const fails = pick(15) === 0;
        const follow = await world.site.payouts
          .exclusively(async (tx) => {
            const result = await operation(tx);
            if (fails) throw crash;
            return result;
          })
          .catch((error) => (error === crash ? () => 'crashed' : Promise.reject(error)));
        if (!follow) continue;
        seen.add(`${name} ${follow() ?? 'done'}`);
        if (done % 50 === 0) await compare(world);
        if (done++ % 2500 === 400) await world.restart();
      }
      expect((await verifyLedger(world.site.platform.db)).problems).toEqual([]);
      expect([...seen]).toEqual(
        expect.arrayContaining([
          ...[
            'buy done',
            'buy short',
            'buy crashed',
            'reverse done',
            'reverse again',
            'give over_limit',
          ],
          ...['spend done', 'spend credit_short', 'spend crashed', 'refund done', 'refund again'],
          ...['capture done', 'capture hold_exceeded', 'release done', 'collect done'],
          ...['payout bank.paid', 'payout bank.failed', 'payout too little'],
        ]),
      );
      // A debt needs a reversal just when its buyer is low, which a short run may not meet.
      if (OPERATIONS >= 10_000) expect(seen).toContain('spend in_debt');
    } finally {
      await world.site.stop();
      await storage.remove();
    }
  },
);

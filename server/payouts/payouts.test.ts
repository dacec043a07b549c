import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { billingEvents } from '#protocol/billing/events.ts';
import { payoutRoutes, runRoutes } from '#protocol/payouts/routes.ts';
import { studioEvents } from '#protocol/studios/events.ts';
import { contractRoutes, studioAdminRoutes, studioRoutes } from '#protocol/studios/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import {
  BANK,
  codeOf,
  preparePayee,
  spendOn,
  startNewDay,
  TAX_FORM,
} from '#server/testing/money.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';
import { goLive } from '#server/testing/video.ts';

let site, buyer, clerk, boss;
beforeAll(async () => {
  site = await startTestSite();
  startNewDay(site);
  [buyer, clerk, boss] = await Promise.all(
    [[], ['FINANCE'], ['ADMIN']].map((roles) => site.member({ roles })),
  );
});
afterAll(async () => {
  const { problems } = await verifyLedger(site.platform.db);
  await site.stop();
  expect(problems).toEqual([]);
});

const earn = (model, tokens, more = {}) => spendOn(site, { buyer, model, tokens, ...more });
const overview = (payee) => payee.call(payoutRoutes.overview, {});
const request = (payee, more = {}) => payee.call(payoutRoutes.request, more);
const change = ({ user }, fields) =>
  site.platform.db.transaction((tx) => site.account.updateUser(tx, user.id, fields));
const approve = (staff, id, expected_cents) =>
  staff.call(runRoutes.approve, { params: { id }, body: { expected_cents } });
const bankFile = (id) => clerk.call(runRoutes.bankFile, { params: { id } });

/** A model who can be paid $60. */
async function readyModel(fields) {
  const model = await preparePayee(await site.model(fields));
  await earn(model, 1200);
  return model;
}

describe('earnings', () => {
  test('are reported by day and source, and statements add up', async () => {
    const model = await readyModel();
    await earn(model, 100, { type: 'fanclub', daysAgo: 0 });
    await earn(model, 1, { type: 'private', daysAgo: 40 });
    const { id } = await request(model);

    const { days } = await model.call(payoutRoutes.earnings, { query: { days: 30 } });
    expect(days.map(({ type, tokens }) => [type, tokens])).toEqual([
      ['tip', 600],
      ['fanclub', 80],
    ]);
    expect((await model.call(tipRoutes.earnings, {})).total).toBe(680.5);
    const { statements } = await model.call(payoutRoutes.statements, {});
    expect(statements[0]).toMatchObject({ paid_out: 600.5, closing: 80 });
    expect(statements.at(-1)).toMatchObject({ opening: 0, earned: 0.5 });
    const file = await model.call(payoutRoutes.statementFile, { params: statements[0] });
    expect(file).toContain(',payout,-600.500000,-60.05\r\n');
    expect(file).toContain(',closing_balance,80.000000,8.00\r\n');
    await model.call(payoutRoutes.cancel, { params: { id } });
    expect(await codeOf(overview(buyer))).toBe('earners_only');
  });

  test('from post-pay credit are payable only as far as it is collected', async () => {
    const [model, { user }] = [await site.model(), await site.member()];
    const { ledger, platform } = site;
    const userId = user.id;
    const post = (...moves) =>
      platform.db.transaction((tx) =>
        ledger.post(
          tx,
          moves.map((move) => ({ type: 'tip', userId, ...move })),
        ),
      );
    const spend = (tokens) => ({
      kind: 'spend',
      tokens,
      shares: ledger.sharesOf('tip', model.user.id),
      at: platform.clock.date(-10 * DAY),
    });
    await platform.db.transaction((tx) => ledger.setCreditLimit(tx, userId, 500));
    await post(
      { kind: 'issue', funding: 'credit', tokens: 400 },
      spend(100),
      spend(200),
      { kind: 'hold', hold: 'a', tokens: 100 },
      { kind: 'release', hold: 'a' },
    );
    expect(await ledger.standingOf(platform.db.root, userId)).toEqual({
      tokens: 0,
      debt: 0,
      creditOwed: 300,
    });
    expect(await overview(model)).toMatchObject({ payable_cents: 0, uncollected_cents: 1500 });
    await post({ kind: 'collect', tokens: 100 });
    expect(await overview(model)).toMatchObject({ payable_cents: 500, uncollected_cents: 1000 });
    await post({ kind: 'collect', tokens: 210 });
    expect(await overview(model)).toMatchObject({ payable_cents: 1500, uncollected_cents: 0 });
    expect((await ledger.standingOf(platform.db.root, userId)).tokens).toBe(10);
  });

  test('a spend is refunded once, at the site’s expense if it has been paid out', async () => {
    const model = await preparePayee(await site.model());
    const spender = await site.member();
    const transferId = await earn(model, 1200, { buyer: spender });
    const { id } = await request(model);
    const refund = () =>
      site.platform.db.transaction((tx) => site.ledger.refundSpend(tx, transferId));
    expect((await Promise.all([refund(), refund()])).filter(Boolean)).toHaveLength(1);
    expect((await spender.identity()).tokens).toBe(1200);
    const expense = await site.platform.db.root
      .selectFrom('ledger_accounts')
      .select('balance')
      .where('id', '=', `expense:${spender.user.id}`)
      .executeTakeFirst();
    expect(expense.balance).toBe(-600e6);
    await model.call(payoutRoutes.cancel, { params: { id } });
  });
});

describe('a payout', () => {
  test('needs an account, a tax form and the minimum, and never takes bought or held tokens', async () => {
    const model = await site.model({ country_code: 'DE' });
    await site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: model.user.id, tokens: 5000, reason: 'A gift' }),
    );
    await earn(model, 999, { daysAgo: 7 });
    await earn(model, 400, { daysAgo: 6 });
    expect(await overview(model)).toMatchObject({
      ...{ payable_cents: 4995, held_cents: 2000 },
      obstacles: ['payout_details_missing', 'tax_form_missing', 'below_minimum'],
    });
    await preparePayee(model);
    expect(await codeOf(request(model))).toBe('below_minimum');
    await earn(model, 1);
    await change(model, { compliance_status: 'pending' });
    expect(await codeOf(request(model))).toBe('payee_not_approved');
    await change(model, { compliance_status: 'approved' });

    const socket = await joinLobby(site, model);
    const { id, cents } = await request(model);
    expect(cents).toBe(5000);
    expect(await socket.next(billingEvents.tokens)).toMatchObject({
      type: 'payout',
      token_change: -500,
      tokens: 5000,
    });
    expect((await model.identity()).user).toMatchObject({
      is_direct_pay: true,
      is_studio_pay: false,
      model_data: { has_payment_info: true, geo_country: 'DE' },
    });
    expect(await codeOf(buyer.call(payoutRoutes.cancel, { params: { id } }))).toBe(
      'payout_not_found',
    );
    await model.call(payoutRoutes.cancel, { params: { id } });
    await socket.close();
  });

  test('bank details and tax forms are checked, encrypted and never sent back', async () => {
    const model = await preparePayee(await site.model());
    const save = (body) =>
      model.call(payoutRoutes.saveDetails, { body }).then(
        () => 'ok',
        (error) => error.details.field,
      );
    const ach = {
      method: 'ach',
      holder: 'Ada',
      routing_number: '021000021',
      account_number: '00123456',
      account_type: 'checking',
    };
    expect(await save({ ...BANK, iban: 'DE89370400440532013001' })).toBe('iban');
    expect(await save({ ...BANK, holder: '=cmd()' })).toBe('holder');
    expect(await save({ ...ach, routing_number: '021000022' })).toBe('routing_number');
    expect(await save(ach)).toBe('ok');
    expect(
      await codeOf(model.call(payoutRoutes.saveTaxForm, { body: { ...TAX_FORM, form: 'w9' } })),
    ).toBe('payout_field_invalid');
    const rows = await Promise.all(
      ['payees', 'audit_log'].map((table) =>
        site.platform.db.root.selectFrom(table).selectAll().execute(),
      ),
    );
    expect(JSON.stringify([rows, await overview(model)])).not.toMatch(
      /00123456|TAX-4711|Ada Example/,
    );
  });

  test('racing and repeated requests take the earnings once', async () => {
    const model = await readyModel();
    const answers = await Promise.all(
      ['a', 'b', 'c', 'd'].map((idempotencyKey) => codeOf(request(model, { idempotencyKey }))),
    );
    expect(answers.toSorted()).toEqual(['ok', 'payout_open', 'payout_open', 'payout_open']);
    expect((await request(model, { idempotencyKey: 'abcd'[answers.indexOf('ok')] })).cents).toBe(
      6000,
    );
    await model.call(payoutRoutes.saveDetails, { body: BANK });
    expect(await overview(model)).toMatchObject({
      payable_cents: 6000,
      payouts: [{ state: 'cancelled' }],
    });
  });

  test('takes two people, reaches the bank file, and comes back if it fails', async () => {
    const [asking, automatic, suspended] = [
      await readyModel(),
      await readyModel(),
      await readyModel(),
    ];
    await automatic.call(payoutRoutes.setAutomatic, { body: { is_automatic: true } });
    const payout = await request(asking);
    await request(suspended);
    const { id } = await clerk.call(runRoutes.prepare, {});
    await change(suspended, { suspended_until: site.platform.clock.date(DAY) });

    expect(await codeOf(bankFile(id))).toBe('run_not_at_bank');
    expect(await codeOf(approve(asking, id, 18_000))).toBe('forbidden');
    expect(await codeOf(approve(clerk, id, 18_000))).toBe('second_approver');
    expect(await codeOf(approve(boss, id, 12_000))).toBe('payout_changed');
    await approve(boss, id, 18_000);
    expect(await codeOf(asking.call(payoutRoutes.cancel, { params: payout }))).toBe(
      'payout_changed',
    );
    await asking.call(payoutRoutes.saveDetails, { body: { ...BANK, holder: 'A Thief' } });
    const lines = (await bankFile(id)).trim().split('\r\n');
    expect(lines).toHaveLength(3);
    expect(lines[1]).toBe(
      `P${payout.id},60.00,USD,iban,Ada Example,DE89370400440532013000,COBADEFF,`,
    );

    await clerk.call(runRoutes.settle, { params: { id } });
    const returned = {
      params: (await overview(automatic)).payouts[0],
      body: { outcome: 'failed', reason: 'Account closed' },
    };
    expect(
      await Promise.all([1, 2].map(() => codeOf(clerk.call(runRoutes.stop, returned)))),
    ).toEqual(expect.arrayContaining(['ok', 'payout_changed']));
    expect(await overview(automatic)).toMatchObject({
      payable_cents: 6000,
      is_automatic: false,
      payouts: [{ state: 'failed', reason: 'Account closed' }],
    });
    expect(await overview(asking)).toMatchObject({
      payable_cents: 0,
      payouts: [{ state: 'paid' }],
    });

    const report = await clerk.call(runRoutes.taxReport, {
      params: { year: site.platform.clock.date().getUTCFullYear() },
    });
    expect(report).toContain(`${asking.user.username},60.00,w8ben,Ada Example`);
    expect(report).not.toContain(`${automatic.user.username},`);
    expect((await clerk.call(runRoutes.list, { query: {} })).runs[0]).toMatchObject({
      id,
      downloads: 1,
      approved_by: boss.user.username,
    });
  });

  test('cannot be approved by its payee, and a forgotten run falls apart', async () => {
    const insider = await readyModel({ roles: ['FINANCE'] });
    const payout = await request(insider);
    const { id } = await clerk.call(runRoutes.prepare, {});
    expect(await codeOf(approve(insider, id, 6000))).toBe('second_approver');
    await site.advance(3 * DAY);
    expect((await clerk.call(runRoutes.list, { query: {} })).waiting).toMatchObject([
      { id: payout.id },
    ]);
    await clerk.call(runRoutes.stop, {
      params: payout,
      body: { outcome: 'rejected', reason: 'Under review' },
    });
    expect(await codeOf(clerk.call(runRoutes.prepare, {}))).toBe('run_empty');
  });

  test('outside the demo, a new account needs two-factor login and waits two days', async () => {
    const real = await startTestSite({ mode: 'production' });
    try {
      expect(await codeOf(preparePayee(await real.model()))).toBe('second_factor_required');
      const owner = await real.member({ roles: ['STUDIO_OWNER'], two_factor_at: null });
      expect(await codeOf(owner.call(studioRoutes.open, { body: { name: 'Dusk' } }))).toBe(
        'second_factor_required',
      );
      const model = await real.model();
      await real.platform.db.transaction((tx) =>
        real.account.updateUser(tx, model.user.id, { two_factor_at: new Date() }),
      );
      await preparePayee(model);
      await spendOn(real, { buyer: owner, model, tokens: 1000 });
      await real.advance(47 * HOUR);
      expect(await codeOf(request(model))).toBe('payout_details_fresh');
      await real.advance(HOUR);
      expect(await codeOf(request(model))).toBe('ok');
    } finally {
      await real.stop();
    }
  });
});

describe('a studio', () => {
  const desk = async (staff) => (await staff.call(studioRoutes.desk, {})).studio;
  const contractOf = async (model) => (await model.call(contractRoutes.list, {})).contracts[0];
  const answer = async (model, body) =>
    model.call(contractRoutes.answer, { params: await contractOf(model), body });
  const invite = (staff, { user }, terms, substudio_id = null) =>
    staff.call(studioRoutes.invite, { body: { username: user.username, terms, substudio_id } });
  const direct = (cut_percent) => ({ cut_percent, studio_pays: false });

  async function openStudio() {
    const owner = await site.member({ roles: ['STUDIO_OWNER'] });
    await owner.call(studioRoutes.open, { body: { name: `Café ${owner.user.username}` } });
    return owner;
  }
  async function hire(owner, terms, substudioId) {
    const model = await site.model();
    await invite(owner, model, terms, substudioId);
    await answer(model, { answer: 'accept', terms });
    return model;
  }

  test('takes only the cut that the model accepted, until either side ends it', async () => {
    const [owner, rival, model] = [await openStudio(), await openStudio(), await site.model()];
    const kept = async () => {
      const before = (await overview(model)).payable_cents;
      await earn(model, 200);
      return (await overview(model)).payable_cents - before;
    };
    await invite(owner, model, direct(30));
    expect((await desk(owner)).models).toMatchObject([
      { state: 'invited', compliance_status: null },
    ]);
    expect(await kept()).toBe(1000);
    const params = await contractOf(model);
    const accept = { params, body: { answer: 'accept', terms: direct(30) } };
    expect(await codeOf((await site.model()).call(contractRoutes.answer, accept))).toBe(
      'contract_not_found',
    );
    expect(await codeOf(answer(model, { answer: 'accept', terms: direct(3) }))).toBe(
      'contract_changed',
    );
    await model.call(contractRoutes.answer, accept);
    expect(await kept()).toBe(700);
    expect((await model.identity()).user.studio).toEqual({
      id: expect.any(Number),
      name: `Café ${owner.user.username}`,
      slug: `cafe-${owner.user.username}`,
      is_aj_studio: false,
      is_master_studio: false,
    });

    await owner.call(studioRoutes.offer, { params, body: direct(50) });
    expect(await kept()).toBe(700);
    await owner.call(studioRoutes.offer, { params, body: direct(10) });
    expect(await kept()).toBe(900);
    expect(await codeOf(rival.call(studioRoutes.release, { params }))).toBe('contract_not_found');
    await invite(rival, model, direct(5));
    expect(await codeOf(answer(model, { answer: 'accept', terms: direct(5) }))).toBe(
      'in_another_studio',
    );

    await model.call(contractRoutes.answer, { params, body: { answer: 'leave' } });
    expect(await kept()).toBe(1000);
    expect((await overview(owner)).payable_cents).toBe(700);
    expect((await model.call(payoutRoutes.earnings, { query: {} })).studio_cut).toBe(70);
    expect(await codeOf(invite(owner, model, direct(5)))).toBe('invited_too_soon');
  });

  test('shows a manager only their own sub-studio, and tells its staff of broadcasts', async () => {
    const [owner, manager] = [await openStudio(), await site.member()];
    await owner.call(studioRoutes.addSubstudio, { body: { name: 'North' } });
    const [sub] = (await desk(owner)).substudios;
    const appoint = (by, is_manager) =>
      by.call(studioRoutes.setManager, {
        params: sub,
        body: { username: manager.user.username, is_manager },
      });
    await appoint(owner, true);
    const [theirs, other] = [await hire(manager, direct(20)), await hire(owner, direct(40))];
    await earn(theirs, 1000, { daysAgo: 0 });
    await earn(other, 1000, { daysAgo: 0 });
    await boss.call(studioAdminRoutes.setPartner, {
      params: (await owner.identity()).user.studio,
      body: { is_partner: true },
    });

    const report = async (staff) => (await staff.call(studioRoutes.report, { query: {} })).rows;
    expect(await report(manager)).toEqual([
      { username: theirs.user.username, earned: 400, cut: 100 },
    ]);
    expect(await report(owner)).toHaveLength(2);
    expect(await manager.call(studioRoutes.reportFile, { query: {} })).toMatch(
      /,tip,40\.0+,10\.0+\r\n$/,
    );
    expect((await desk(manager)).models).toMatchObject([
      { username: theirs.user.username, compliance_status: 'approved' },
    ]);
    expect(
      await codeOf(manager.call(studioRoutes.release, { params: await contractOf(other) })),
    ).toBe('contract_not_found');
    expect(
      await codeOf(
        manager.call(studioRoutes.offer, { params: await contractOf(theirs), body: direct(1) }),
      ),
    ).toBe('studio_owner_only');
    expect((await manager.identity()).user).toMatchObject({
      is_substudio_manager: true,
      is_studio_owner: false,
      substudio: { name: 'North' },
    });
    expect((await owner.identity()).user).toMatchObject({
      is_studio_owner: true,
      is_aj_studio_super_admin: true,
      studio: { is_master_studio: true },
    });

    const socket = await joinLobby(site, manager);
    const obs = await goLive(theirs);
    const heard = await socket.next(
      studioEvents.models,
      ({ studio_models }) => studio_models[0].status === 'online',
    );
    expect(heard.studio_models).toEqual([{ username: theirs.user.username, status: 'online' }]);
    await Promise.all([obs.stop(), socket.close()]);

    await appoint(manager, false);
    expect(await codeOf(desk(manager))).toBe('studio_only');
  });

  test('gets one payout for its cuts and for the approved models whom it pays', async () => {
    const owner = await preparePayee(await openStudio());
    const viaStudio = { cut_percent: 25, studio_pays: true };
    const [paid, unapproved, independent] = [
      await hire(owner, viaStudio),
      await hire(owner, viaStudio),
      await hire(owner, direct(10)),
    ];
    for (const model of [paid, unapproved, independent]) await earn(model, 2000);
    await change(unapproved, { compliance_status: 'pending' });

    expect(await codeOf(request(await preparePayee(paid)))).toBe('paid_by_studio');
    expect((await paid.identity()).user).toMatchObject({
      is_studio_pay: true,
      is_direct_pay: false,
    });
    expect((await request(owner)).cents).toBe(7500 + 2500 + 2500 + 1000);
    expect(await overview(paid)).toMatchObject({
      payable_cents: 0,
      payouts: [],
      via_studio: [{ cents: 7500 }],
    });
    expect((await overview(independent)).payable_cents).toBe(9000);

    await answer(paid, { answer: 'leave' });
    expect(await codeOf(clerk.call(runRoutes.prepare, {}))).toBe('run_empty');
    expect(await overview(paid)).toMatchObject({ payable_cents: 7500, obstacles: [] });
    expect((await overview(owner)).payable_cents).toBe(6000);
  });
});

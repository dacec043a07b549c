import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ownProfileRoutes } from '#protocol/account/profile-routes.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { affiliateRoutes } from '#protocol/affiliates/routes.ts';
import { followRoutes } from '#protocol/browse/member-routes.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { privacyRoutes } from '#protocol/privacy/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { supportRoutes } from '#protocol/support/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { reviewRoutes } from '#protocol/verification/review-routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import { createStorage, ENGINES, SOME_ENGINES } from '#server/testing/databases.ts';
import { publish } from '#server/testing/media.ts';
import { codeOf, preparePayee, spendOn } from '#server/testing/money.ts';
import { buy, startTestShop } from '#server/testing/shop.ts';
import { startTestSite, TEST_PASSWORD as password } from '#server/testing/site.ts';
import { apply, decide } from '#server/testing/verification.ts';
import { readCatalogue } from './catalogue.ts';

const GRACE = 14 * DAY;
const body = { password };
const of = ({ user }) => ({ params: { username: user.username } });
const leave = (who) => who.call(privacyRoutes.requestDeletion, { body });

describe.each(SOME_ENGINES)('on %s', (engine) => {
  let shop, site, db;
  beforeAll(async () => {
    shop = await startTestShop({ engine, env: { FOOTLIGHT_LOGIN_DAYS: '400' } });
    ({ site } = shop);
    db = site.platform.db.root;
    await db.updateTable('token_packs').set({ is_on_sale: true }).execute();
  });
  afterAll(() => shop.stop());

  /** The tables in which a text can still be read. */
  async function tablesHolding(text) {
    const found = [];
    for (const table of (await readCatalogue(db)).keys()) {
      const { rows } = await sql`
        select 1 from ${sql.table(table)} one where one::text ilike ${`%${text}%`} limit 1`.execute(
        db,
      );
      if (rows.length > 0) found.push(table);
    }
    return found;
  }
  const rowsIn = (table, column, { user }) =>
    db.selectFrom(table).selectAll().where(column, '=', user.id).execute();
  const stateOf = async (who) => (await rowsIn('account_deletions', 'user_id', who))[0]?.state;
  const grant = ({ user }, tokens) =>
    site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: user.id, tokens, reason: 'a test' }),
    );
  const tip = (member, { user }, comment) =>
    member.call(tipRoutes.send, {
      params: { recipient: user.username },
      body: { amount: 5, comment },
      idempotencyKey: comment,
    });
  const write = (from, to, message) =>
    from.call(inboxRoutes.send, { ...of(to), body: { message } });
  const say = ({ user }, model, text) =>
    site.room.say(
      { user, loginId: 'x', name: user.username, ip: '127.0.0.1', place: { country: null } },
      model.user,
      text,
    );

  async function hold({ user }, days) {
    const target = {
      kind: 'profile',
      id: String(user.id),
      ownerId: user.id,
      title: 'A',
      path: '/',
    };
    await site.moderation.file(target, { reason: 'fraud', details: 'A test', reporterId: null });
    const held = { held_until: site.platform.clock.date(days * DAY), closed_at: new Date() };
    await db
      .updateTable('cases')
      .set({ ...held, deadline_at: null })
      .where('owner_id', '=', user.id)
      .execute();
  }

  async function exportOf(who) {
    const { url } = await who.call(privacyRoutes.requestExport, { body });
    const files = unzipSync(new Uint8Array(await (await who.fetch(url)).arrayBuffer()));
    return Object.fromEntries(
      Object.entries(files).map(([name, bytes]) => [
        name,
        name.endsWith('.json') ? JSON.parse(strFromU8(bytes)) : strFromU8(bytes),
      ]),
    );
  }

  test('an export has what is the user’s, and no credential, case or stranger', async () => {
    const [member, other, model] = [await site.member(), await site.member(), await site.model()];
    for (const one of [member, other]) {
      await grant(one, 20);
      await tip(one, model, `from ${one.user.username}`);
      await one.call(followRoutes.follow, of(model));
    }
    await hold(member, 1);
    await preparePayee(model);

    const files = await exportOf(member);
    expect(files).toMatchObject({
      'users.json': [{ email: member.user.email }],
      'tips.json': [{ model: model.user.username, tokens: 5 }],
      'follows.json': [{ model: model.user.username }],
      'statement.json': [{ token_change: -5 }, { token_change: 20 }],
      'logins.json': [{ ip: '127.0.0.1' }],
    });
    expect(JSON.stringify(files)).not.toMatch(
      RegExp(`${other.user.username}\\b|argon2|_hash|fraud`),
    );

    const models = await exportOf(model);
    expect(models['payees.json'][0].details).toMatchObject({ holder: 'Ada Example' });
    expect(models['follows.json']).toBeUndefined();
  });

  test('an export of many pages has each row once', async () => {
    const [member, model] = [await site.member(), await site.model()];
    await sql`
      insert into chat_lines (model_id, user_id, client_id, message, is_ignored, created_at)
      select ${model.user.id}, ${member.user.id}, n, n, false, now() from generate_series(1, 4100) n
    `.execute(db);
    const lines = (await exportOf(member))['chat_lines.json'];
    expect([lines.length, new Set(lines.map(({ message }) => message)).size]).toEqual([4100, 4100]);
  });

  test('both need the password, and the export’s address serves one login for ten minutes', async () => {
    const [member, other] = [await site.member(), await site.member()];
    for (const route of [privacyRoutes.requestExport, privacyRoutes.requestDeletion])
      expect(await codeOf(member.call(route, { body: { password: 'a guess' } }))).toBe(
        'wrong_password',
      );
    const guarded = await site.member({ two_factor_at: new Date() });
    expect(await codeOf(leave(guarded))).toBe('code_required');

    const { url } = await member.call(privacyRoutes.requestExport, { body });
    expect((await other.fetch(url)).status).toBe(400);
    site.platform.clock.advance(11 * 60_000);
    expect((await member.fetch(url)).status).toBe(400);
  });

  test('a member is erased after the days of grace, and the ledger still balances', async () => {
    const [member, stayer, model] = [
      await site.member({ username: 'Quillfeather', bio: 'marmalade' }),
      await site.member(),
      await site.model(),
    ];
    await buy(member, 'membership_vip');
    await grant(member, 50);
    await tip(member, model, 'marmalade');
    await say(member, model, 'marmalade');
    await write(member, model, 'marmalade');
    await write(stayer, model, 'gooseberry');
    await member.call(followRoutes.follow, of(model));
    await member.call(supportRoutes.open, {
      body: { topic: 'other', subject: 'marmalade', text: 'marmalade' },
    });
    await member.call(affiliateRoutes.apply, {
      body: { code: 'marmalade', plan: 'On my own site, about marmalade.' },
    });
    await member.call(ownProfileRoutes.link, { body: { ...of(stayer).params, password } });
    expect(await tablesHolding('marmalade')).toEqual(
      expect.arrayContaining([
        'affiliates',
        'chat_lines',
        'private_messages',
        'support_messages',
        'tips',
        'users',
      ]),
    );

    expect(await leave(member)).toMatchObject({ retained: expect.arrayContaining(['tax']) });
    expect(await codeOf(leave(member))).toBe('deletion_requested');
    await expect.poll(() => shop.ccbill.books.renewing.size).toBe(0);
    await leave(stayer);
    await stayer.call(privacyRoutes.cancelDeletion, {});
    await site.advance(GRACE - DAY);
    expect((await member.identity()).user.username).toBe('Quillfeather');

    await site.advance(DAY);
    expect([await stateOf(member), await stateOf(stayer)]).toEqual(['retaining', undefined]);
    expect((await member.identity()).user.type).toBe('guest');
    expect(await codeOf(member.logIn('Quillfeather', password))).toBe('wrong_credentials');
    expect((await site.ledger.standingOf(db, member.user.id)).tokens).toBe(0);
    expect(await verifyLedger(site.platform.db)).toMatchObject({ ok: true });
    expect(await rowsIn('orders', 'user_id', member)).toHaveLength(1);
    expect(await tablesHolding('marmalade')).toEqual([]);
    expect(await tablesHolding('Quillfeather')).toEqual([]);
    expect((await stayer.identity()).linkedAccounts).toEqual([]);
    expect(await tablesHolding('gooseberry')).toContain('private_messages');

    const again = { username: 'returner', email: member.user.email, birth_date: '1990-01-01' };
    await member.call(accountRoutes.register, { body: { ...again, password } });
  });

  test('a tip’s idempotency key is kept for thirty days', async () => {
    const [member, model] = [await site.member(), await site.model()];
    await grant(member, 10);
    await tip(member, model, 'once');
    const keys = () =>
      db
        .selectFrom('idempotency_keys')
        .select('id')
        .where('id', 'like', `${member.user.id}:%`)
        .execute();
    await site.advance(29 * DAY);
    expect(await keys()).toHaveLength(1);
    await site.advance(2 * DAY);
    expect(await keys()).toEqual([]);
  });

  test('open money stops a request, and puts off one that was made before', async () => {
    const [buyer, model, early] = [await site.member(), await site.model(), await site.model()];
    await leave(early);
    for (const one of [model, early]) await spendOn(site, { buyer, model: one, tokens: 10_000 });
    await expect(leave(model)).rejects.toMatchObject({ details: { obstacles: ['earnings'] } });
    await expect(leave(await site.member({ roles: ['ADMIN'] }))).rejects.toMatchObject({
      details: { obstacles: ['staff'] },
    });
    await site.advance(GRACE);
    expect(await stateOf(early)).toBe('settling');
    expect((await early.identity()).user.type).toBe('model');
  });

  test('a hold keeps the data without showing, and also what others wrote to the held', async () => {
    const [suspect, witness, admin] = [
      await site.model({ username: 'heldname' }),
      await site.member({ bio: 'persimmon' }),
      await site.member({ roles: ['ADMIN'] }),
    ];
    await write(witness, suspect, 'kumquat');
    await witness.call(followRoutes.follow, of(suspect));
    const before = await suspect.call(privacyRoutes.standing, {});
    await hold(suspect, 20);
    expect(await suspect.call(privacyRoutes.standing, {})).toEqual(before);
    await Promise.all([leave(suspect), leave(witness)]);

    await site.advance(GRACE);
    expect((await suspect.identity()).user.type).toBe('guest');
    expect(await tablesHolding('kumquat')).toContain('private_messages');
    expect(await tablesHolding('persimmon')).toEqual([]);
    expect(await rowsIn('follows', 'user_id', witness)).toEqual([]);
    const { deletions } = await admin.call(privacyRoutes.deletions, { query: {} });
    expect(
      deletions.find(({ username }) => username === `deleted.${suspect.user.id}`),
    ).toMatchObject({
      former_identity: { username: 'heldname' },
    });

    await site.advance(7 * DAY);
    expect([await stateOf(suspect), await stateOf(witness)]).toEqual(['retaining', 'retaining']);
    expect(await tablesHolding('kumquat')).toEqual([]);
  });

  test('a performer’s records can be found for seven years, and a failed applicant’s go at once', async () => {
    const admin = await site.member({ roles: ['ADMIN'] });
    const [model, applicant] = [await site.member({ username: 'Larkspur' }), await site.member()];
    for (const one of [model, applicant]) await apply(one, 'model');
    await decide(admin, model);
    await preparePayee(model);
    const { upload_ids } = await publish(model, admin, { name: 'tamarind' });
    expect((await leave(model)).retained).toEqual(['performer', 'tax']);
    expect((await leave(applicant)).retained).toEqual([]);

    await site.advance(GRACE);
    for (const username of ['Larkspur', `deleted.${model.user.id}`])
      expect(await codeOf(admin.call(roomRoutes.load, { params: { username }, query: {} }))).toBe(
        'room_not_found',
      );
    expect(await rowsIn('uploads', 'user_id', model)).toMatchObject([
      { id: upload_ids[0], status: 'rejected' },
    ]);
    expect(await rowsIn('identity_pictures', 'user_id', applicant)).toEqual([]);
    expect(await rowsIn('identity_pictures', 'user_id', model)).toHaveLength(2);
    expect(await tablesHolding('tamarind')).toEqual(['depictions']);
    const found = await admin.call(reviewRoutes.search, { body: { term: 'larkspur', page: 1 } });
    expect(found.total).toBe(1);

    await site.advance(7 * 366 * DAY);
    expect(await stateOf(model)).toBe('erased');
    for (const table of ['identity_pictures', 'applications', 'payees'])
      expect(await rowsIn(table, 'user_id', model)).toEqual([]);
    expect(await rowsIn('uploads', 'user_id', model)).toMatchObject([{ status: 'erased' }]);
    expect(await tablesHolding('Larkspur')).toEqual([]);
    expect(await verifyLedger(site.platform.db)).toMatchObject({ ok: true });
  });
});

test('an account in the erasure log is deleted again at the start, and its id’s next owner is not', async () => {
  const storage = await createStorage(ENGINES[0]);
  onTestFinished(storage.remove);
  const backup = await startTestSite({ storage });
  const [{ user: gone }, { user: newer }] = [await backup.member(), await backup.member()];
  await backup.stop();
  await appendFile(
    join(storage.dataPath, 'erasures.log'),
    `${gone.id} ${gone.created_at.toISOString()}\n${newer.id} 2020-01-01T00:00:00.000Z\n`,
  );

  const restored = await startTestSite({ storage });
  const users = restored.platform.db.root.selectFrom('users').select('username').orderBy('id');
  const names = await users.execute().finally(restored.stop);
  expect(names).toEqual([{ username: `deleted.${gone.id}` }, { username: newer.username }]);
});

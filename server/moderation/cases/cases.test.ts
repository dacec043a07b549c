import { afterAll, beforeAll, expect, test } from 'vitest';
import { roomModerationRoutes } from '#protocol/moderation/room-routes.ts';
import { reportRoutes } from '#protocol/moderation/routes.ts';
import { safetyRoutes as safety, staffRoutes } from '#protocol/moderation/staff-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';

let site, mod, admin, root, guest;
/** A kind of content, declared as any higher area declares its own. */
const things = new Map();

beforeAll(async () => {
  site = await startTestSite({ env: { FOOTLIGHT_LOGIN_DAYS: '400' } });
  mod = await site.member({ roles: ['SITE_MOD'] });
  admin = await site.member({ roles: ['ADMIN'] });
  root = await site.member({ roles: ['SUPER_ADMIN'] });
  guest = await site.guest();
  const setShown = (isShown) => async (_tx, id) => Object.assign(things.get(id), { isShown });
  site.moderation.addReportable('order', {
    capture: async (_db, id) => things.get(id),
    takeDown: setShown(false),
    restore: setShown(true),
    locate: async (_db, { pathname }) => /^\/things\/(\d+)$/.exec(pathname)?.[1],
  });
});
afterAll(() => site.stop());

async function newThing(owner?) {
  owner ??= await site.model();
  const id = String(things.size + 1);
  const files = [{ bytes: Buffer.from(`a harmless picture ${id}`), type: 'image/jpeg' }];
  things.set(id, {
    id,
    owner,
    ownerId: owner.user.id,
    title: `Thing ${id}`,
    path: null,
    files,
    isShown: true,
  });
  return things.get(id);
}

const casesOf = async ({ user }, staff = admin) =>
  (await staff.call(safety.queue, { query: { owner: user.username } })).cases;
const read = async (id, staff = admin) => (await staff.call(safety.case, { params: { id } })).case;
const act = (staff, id, type, rest = {}) =>
  staff.call(safety.act, { params: { id }, body: { type, note: `Because ${type}`, ...rest } });
const codeOf = (call) =>
  call.then(
    () => 'done',
    ({ code }) => code,
  );
const suspensionOf = async (client) => (await client.identity()).user.suspension_date;
const noticesOf = async ({ user }) =>
  (
    await site.platform.db.root
      .selectFrom('notifications')
      .select('text')
      .where('user_id', '=', user.id)
      .orderBy('id')
      .execute()
  ).map(({ text }) => text);

async function report({ id, owner }, reason, reporter = guest) {
  await reporter.call(reportRoutes.report, {
    body: { kind: 'order', id, reason, details: 'Look' },
  });
  return (await casesOf(owner))[0].id;
}

const request = {
  ...{ reason: 'non_consent', capacity: 'depicted', details: 'That is me.', good_faith: true },
  ...{ name: 'Dana Example', email: 'dana@example.com', signature: 'Dana Example' },
};

test('reports about one thing share a case, and the queue puts the gravest first', async () => {
  const [spam, grave] = [await newThing(), await newThing()];
  await report(spam, 'fraud');
  const ids = await Promise.all(['other', 'harassment', 'minor'].map((why) => report(grave, why)));
  expect(new Set(ids).size).toBe(1);

  const { cases } = await mod.call(safety.queue, { query: {} });
  expect(cases).toMatchObject([
    { title: grave.title, reason: 'minor', reports: 3 },
    { title: spam.title, reason: 'fraud', reports: 1 },
  ]);
  const hoursOf = (one) =>
    Math.round((Date.parse(one.deadline_at) - Date.parse(one.created_at)) / HOUR);
  expect(cases.map(hoursOf)).toEqual([1, 168]);

  await site.advance(0.8 * HOUR);
  await site.advance(0.3 * HOUR);
  expect((await read(ids[0])).is_overdue).toBe(true);
  expect(await noticesOf(mod)).toEqual([
    `Case ${ids[0]} needs attention now.`,
    `Case ${ids[0]} is close to its deadline.`,
  ]);
});

test('a takedown request needs no account, and its receipt follows it to the removal', async () => {
  const [known, described] = [await newThing(), await newThing()];
  const locations = [`${site.url}/things/${known.id}`, 'In a gallery, last Tuesday'];
  const { receipt } = await guest.call(reportRoutes.takedown, { body: { ...request, locations } });
  const status = async () =>
    (await guest.call(reportRoutes.receipt, { params: { receipt: receipt.toLowerCase() } })).items;
  const [first] = await status();
  expect(Date.parse(first.deadline_at) - Date.parse(first.created_at)).toBe(48 * HOUR);

  const { cases } = await mod.call(safety.queue, { query: {} });
  const unplaced = cases.find(({ kind }) => kind === 'address').id;
  expect(
    await codeOf(act(mod, unplaced, 'locate', { address: 'https://example.com/things/1' })),
  ).toBe('address_unknown');
  await act(mod, unplaced, 'locate', { address: `/things/${described.id}` });
  expect((await read(unplaced, mod)).reportList).toMatchObject([
    { claimant: { email: request.email } },
  ]);
  await act(mod, unplaced, 'hide');
  expect(described.isShown).toBe(false);
  await act(mod, unplaced, 'dismiss');
  await act(mod, (await casesOf(known.owner))[0].id, 'act', { removes: true, suspend_days: 0 });

  expect([known.isShown, described.isShown]).toEqual([false, true]);
  const outcomes = Object.fromEntries(
    (await status()).map((item) => [item.location, item.outcome]),
  );
  expect(outcomes).toEqual({ [locations[0]]: 'removed', [locations[1]]: 'declined' });
  const stored = await site.platform.db.root.selectFrom('case_reports').selectAll().execute();
  expect(JSON.stringify(stored)).not.toContain('Dana');
});

test.each([
  ['signature', { signature: ' ' }],
  ['good_faith', { good_faith: false }],
  ['locations', { locations: [] }],
  ['work', { reason: 'copyright' }],
  ['sworn', { reason: 'copyright', work: 'My film', postal_address: '1 Main Street' }],
])('a request is refused without its %s', async (field, change) => {
  const body = { ...request, locations: ['/somewhere'], ...change };
  await expect(guest.call(reportRoutes.takedown, { body })).rejects.toMatchObject({
    details: { field },
  });
});

test('a suspended user reads why and appeals once, and a granted appeal undoes only its own case', async () => {
  const [thing, reporter] = [await newThing(), await site.member()];
  const { owner } = thing;
  const id = await report(thing, 'harassment', reporter);
  await act(mod, id, 'act', { removes: true, suspend_days: 30 });
  const params = { username: owner.user.username };
  await mod.call(staffRoutes.openCase, {
    params,
    body: { reason: 'fraud', note: 'Spam', suspend_days: 2 },
  });
  const daysLeft = async () =>
    Math.round((Date.parse(await suspensionOf(owner)) - site.platform.clock.now()) / DAY);
  expect(await daysLeft()).toBe(30);
  expect(await noticesOf(reporter)).toEqual([
    'Your report was reviewed, and the content was removed.',
  ]);

  const { decisions } = await owner.call(reportRoutes.decisions, {});
  expect(decisions).toMatchObject([
    { explanation: 'Spam' },
    { id, explanation: 'Because act', may_appeal: true },
  ]);
  const appeal = (client) =>
    codeOf(client.call(reportRoutes.appeal, { params: { id }, body: { statement: 'No' } }));
  expect([await appeal(reporter), await appeal(owner), await appeal(owner)]).toEqual([
    'case_not_found',
    'done',
    'case_moved_on',
  ]);

  await act(mod, id, 'refer');
  await act(admin, id, 'grant');
  expect([thing.isShown, await daysLeft()]).toEqual([true, 2]);
  await mod.call(staffRoutes.liftSuspension, { params, body: { note: 'Enough' } });
  expect(await suspensionOf(owner)).toBeNull();
});

test('of two decisions at once, one is taken', async () => {
  const id = await report(await newThing(), 'other');
  const both = [act(mod, id, 'dismiss'), act(admin, id, 'act', { removes: true, suspend_days: 0 })];
  expect((await Promise.all(both.map(codeOf))).sort()).toEqual(['case_moved_on', 'done']);
});

test('staff see no case about themselves, and suspend nobody of their own rank', async () => {
  const colleague = await site.member({ roles: ['SITE_MOD'] });
  const id = await report(await newThing(colleague), 'minor');
  expect(await casesOf(colleague, colleague)).toEqual([]);
  expect(await noticesOf(colleague)).toEqual([]);
  expect(await codeOf(act(colleague, id, 'dismiss'))).toBe('case_not_found');
  expect(await codeOf(act(mod, id, 'act', { removes: false, suspend_days: 1 }))).toBe('outranked');
  expect(await codeOf(act(admin, id, 'act', { removes: false, suspend_days: 1 }))).toBe('done');
});

test('the emergency stop ends the broadcast and alerts staff, and the wall follows', async () => {
  const model = await site.model();
  const { username, id } = model.user;
  const onWall = async () =>
    (await mod.call(safety.wall, { query: {} })).rooms.map((room) => room.username);
  await site.stream.synthetic.goLive(id);
  expect(await onWall()).toEqual([username]);
  await model.call(roomModerationRoutes.emergencyStop, {});
  expect(await onWall()).toEqual([]);
  const [opened] = await casesOf(model);
  expect(opened).toMatchObject({ kind: 'room', reason: 'danger' });
  expect(await noticesOf(mod)).toContain(`Case ${opened.id} needs attention now.`);
});

test('only admins change roles and flags, only super admins make admins, and it is all logged', async () => {
  const member = await site.member();
  const grant = (actor, { user }, name, value = true) =>
    codeOf(
      actor.call(staffRoutes.grant, { params: { username: user.username }, body: { name, value } }),
    );
  expect(await grant(mod, member, 'dvr')).toBe('forbidden');
  expect(await grant(admin, member, 'ADMIN')).toBe('super_admin_only');
  expect(await grant(admin, root, 'FINANCE')).toBe('outranked');
  expect(await grant(root, root, 'SUPER_ADMIN', false)).toBe('own_roles');
  for (const name of ['dvr', 'dvr', 'SITE_MOD']) await grant(admin, member, name);
  expect((await member.identity()).user).toMatchObject({
    flagList: ['dvr'],
    user_roles: ['SITE_MOD'],
  });

  const { entries } = await admin.call(staffRoutes.audit, {
    query: { user: member.user.username, action: 'user.roles' },
  });
  expect(entries).toMatchObject([{ actor: admin.user.username, details: { name: 'SITE_MOD' } }]);
  const search = async (staff, q) => (await staff.call(staffRoutes.users, { query: { q } })).users;
  expect(await search(admin, member.user.email)).toMatchObject([{ id: member.user.id }]);
  expect([await search(mod, member.user.email), await search(admin, '%')]).toEqual([[], []]);
  expect((await search(mod, member.user.username))[0]).toMatchObject({
    id: member.user.id,
    email: null,
  });
});

test("an admin's changes to the forbidden terms apply at once", async () => {
  const termIn = (text) => site.moderation.forbiddenTermIn(site.platform.db.root, text);
  await admin.call(safety.setTerm, { body: { term: 'Sleeping Beauty', is_forbidden: true } });
  await admin.call(safety.setTerm, { body: { term: 'minor', is_forbidden: false } });
  expect([await termIn('sleeping-beauty'), await termIn('Sonata in B minor')]).toEqual([
    'sleeping beauty',
    undefined,
  ]);
});

test('the child-safety action stops everything, tells the suspect nothing, and its hold outlasts every purge', async () => {
  const [thing, ordinary] = [await newThing(), await newThing()];
  const { owner } = thing;
  const { db, files } = site.platform;
  await site.stream.synthetic.goLive(owner.user.id);
  for (const { user } of [owner, ordinary.owner]) {
    const line = { model_id: user.id, user_id: mod.user.id, client_id: '1', message: 'Hi' };
    const stored = { ...line, is_ignored: false, created_at: site.platform.clock.date() };
    await db.root.insertInto('chat_lines').values(stored).execute();
  }
  const [id, ordinaryId] = [await report(thing, 'other'), await report(ordinary, 'other')];
  const [piece] = (await read(id)).evidence;
  const look = (staff) =>
    staff.fetch(pathOf(safety.evidence, { params: { id, evidence_id: piece.id } }));
  await act(mod, id, 'escalate');
  await act(mod, ordinaryId, 'dismiss');

  expect((await site.stream.statusOf(db.root, owner.user.id)).status).toBe('offline');
  expect(thing.isShown).toBe(false);
  expect(await suspensionOf(owner)).not.toBeNull();
  expect([
    await noticesOf(owner),
    (await owner.call(reportRoutes.decisions, {})).decisions,
  ]).toEqual([[], []]);
  expect(await read(id, mod)).toMatchObject({ evidence: [], reportList: [], actions: ['note'] });
  expect((await look(mod)).status).toBe(403);
  const lifting = { params: { username: owner.user.username }, body: { note: 'Oops' } };
  expect(await codeOf(mod.call(staffRoutes.liftSuspension, lifting))).toBe('forbidden');
  expect(await codeOf(act(admin, id, 'release_hold'))).toBe('case_moved_on');

  await site.advance(10 * DAY);
  await act(admin, id, 'record_report', { authority: 'NCMEC', reference: '12345' });
  expect(await read(id)).toMatchObject({
    state: 'reported',
    authorityReports: [{ reference: '12345' }],
  });

  await site.advance(365 * DAY);
  const isHeld = () =>
    site.moderation.isHeld(db.root, { kind: 'media', id: 99, ownerId: owner.user.id });
  const key = `evidence/${id}/${piece.sha256}`;
  expect(await isHeld()).toBe(true);
  const lines = await db.root.selectFrom('chat_lines').select('model_id').execute();
  expect(lines).toEqual([{ model_id: owner.user.id }]);
  expect(await (await look(admin)).text()).toBe(`a harmless picture ${thing.id}`);
  expect(String(await files.get(key))).not.toContain('harmless');
  expect(await read(ordinaryId)).toMatchObject({ evidence: [], reportList: [{ details: '' }] });
  const { entries } = await admin.call(staffRoutes.audit, {
    query: { action: 'case.view_evidence' },
  });
  expect(entries).toMatchObject([{ actor: admin.user.username }]);

  await site.advance(2 * DAY);
  expect([await isHeld(), await files.get(key)]).toEqual([false, undefined]);
});

test('the monthly report counts outcomes, and exists for an empty month too', async () => {
  await site.advance(40 * DAY);
  await Promise.all([mod, admin].map((staff) => staff.logIn(staff.user.username, TEST_PASSWORD)));
  const params = { month: site.platform.clock.date().toISOString().slice(0, 7) };
  const totalLine = async () =>
    (await mod.call(safety.monthCsv, { params })).trim().split('\r\n').at(-1);
  expect(await totalLine()).toBe(`Total for ${params.month},,,,,,0,0,0,0,0,0,0,0,0,0`);

  const ids = [];
  for (const reason of ['copyright', 'copyright', 'danger'])
    ids.push(await report(await newThing(), reason));
  await act(mod, ids[0], 'act', { removes: true, suspend_days: 1 });
  await site.advance(2 * HOUR);
  await act(mod, ids[2], 'dismiss');
  const { total, reasons } = await mod.call(safety.month, { params });
  expect(total).toMatchObject({
    cases: 3,
    removed: 1,
    suspended: 1,
    dismissed: 1,
    open: 1,
    late: 1,
  });
  expect(reasons.find(({ reason }) => reason === 'copyright')).toMatchObject({ cases: 2, late: 0 });
  expect(await totalLine()).toBe(`Total for ${params.month},,,,,,3,3,1,1,1,1,1,0,0,0`);
});

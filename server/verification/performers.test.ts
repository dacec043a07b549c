import { createHash } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { pathOf } from '#protocol/route.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { applicationRoutes } from '#protocol/verification/application-routes.ts';
import { legalRoutes } from '#protocol/verification/legal-routes.ts';
import { partnerRoutes } from '#protocol/verification/partner-routes.ts';
import { reviewRoutes } from '#protocol/verification/review-routes.ts';
import { DAY } from '#server/platform/clock.ts';
import { createVault } from '#server/platform/vault.ts';
import { startObs } from '#server/testing/obs.ts';
import { joinRoom } from '#server/testing/socket.ts';
import {
  apply,
  decide,
  finishAt,
  SAMPLE_DETAILS,
  samplePictures,
  signDocument,
  startVerifyingSite,
} from '#server/testing/verification.ts';
import { broadcastOf, goLive, outcomeOf, play, untilStatus } from '#server/testing/video.ts';

let site, admin, moderator;
beforeAll(async () => {
  site = await startVerifyingSite();
  [admin, moderator] = [
    await site.member({ roles: ['ADMIN'] }),
    await site.member({ roles: ['SITE_MOD'] }),
  ];
});
afterAll(() => site.stop());

const refused = (call, code) => expect(call).rejects.toMatchObject({ code });
const userOf = async (client) => (await client.identity()).user;
const applicationOf = async (client) =>
  (await client.call(applicationRoutes.standing, {})).application;
const saveDetails = (client, given = {}) =>
  client.call(applicationRoutes.saveDetails, {
    body: { ...SAMPLE_DETAILS, purpose: 'model', ...given },
  });
const agreementOf = async (client) =>
  (await client.call(applicationRoutes.agreement, {})).document_id;
const inDays = (days) =>
  site.platform.clock
    .date(days * DAY)
    .toISOString()
    .slice(0, 10);

async function approved(purpose, details = {}) {
  const client = await site.member();
  await apply(client, purpose, details);
  return { ...client, recordId: await decide(moderator, client) };
}

describe('an application', () => {
  test('turns an unverified member into a model only when staff approve it', async () => {
    const member = await site.member({ age_verified_at: null });
    expect(await userOf(member)).toMatchObject({
      identity_application: false,
      compliance_status: 'none',
    });
    await saveDetails(member);
    await member.call(applicationRoutes.savePictures, { body: await samplePictures() });
    await refused(member.call(applicationRoutes.submit, {}), 'application_incomplete');
    await signDocument(member, await agreementOf(member));
    await member.call(applicationRoutes.submit, {});
    expect(await userOf(member)).toMatchObject({
      ...{ type: 'member', identity_application: true, is_camsoda_terms_accepted: true },
      ...{ compliance_status: 'pending', identity_confirmed: false },
    });
    await refused(saveDetails(member), 'application_closed');

    await decide(moderator, member);
    expect(await userOf(member)).toMatchObject({
      ...{ type: 'model', gender: 'f', compliance_status: 'approved', identity_confirmed: true },
      ageVerification: { required: false },
    });
  });

  test('for the camera alone leaves a member a member', async () => {
    expect(await userOf(await approved('camera'))).toMatchObject({
      type: 'member',
      compliance_status: 'approved',
    });
  });

  test('that is rejected says why, and another may follow', async () => {
    const member = await site.member();
    await apply(member, 'model');
    await decide(moderator, member, { decision: 'reject', reason: 'The face is hidden' });
    expect(await userOf(member)).toMatchObject({
      compliance_status: 'rejected',
      compliance_reject_reason: 'The face is hidden',
    });
    await apply(member, 'model');
    expect(await userOf(member)).toMatchObject({
      compliance_status: 'pending',
      compliance_reject_reason: null,
    });
  });

  test.each([
    [() => ({ birth_date: inDays(-17 * 365) }), 'under_age'],
    [() => ({ id_expires_on: inDays(-1) }), 'id_expired'],
    [() => ({ id_expires_on: '2099-02-30' }), 'invalid_request'],
    [() => ({ country: 'ZZ' }), 'place_unknown'],
    [() => ({ gender: undefined }), 'invalid_request'],
  ])('with wrong details is refused (%#)', async (given, code) =>
    refused(saveDetails(await site.member(), given()), code),
  );

  test('is not approved by its own author, or after it was changed', async () => {
    const staff = await site.member({ roles: ['SITE_MOD'] });
    await apply(staff, 'camera');
    await refused(decide(staff, staff), 'own_review');

    const { id, submitted_at } = await applicationOf(staff);
    await staff.call(applicationRoutes.recall, {});
    await apply(staff, 'camera', { legal_name: 'Someone Else' });
    const body = { submitted_at, verdict: { decision: 'approve' } };
    await refused(
      moderator.call(reviewRoutes.decideApplication, { params: { id }, body }),
      'application_closed',
    );
  });

  test('takes its pictures from a passed scan, and from no other', async () => {
    const member = await site.member();
    await saveDetails(member);
    const scan = async () => (await member.call(applicationRoutes.scan, { body: {} })).url;
    await finishAt(await scan(), 'decline');
    expect(await applicationOf(member)).toMatchObject({ proof: null, scan: 'failed' });

    const url = await scan();
    const { url: callback, headers } = site.standIns.callbacks.at(-1);
    const body = JSON.stringify({ session_id: new URL(url).searchParams.get('sessionID') });
    const notify = async (extra) =>
      (
        await fetch(callback, {
          method: 'POST',
          body,
          headers: { 'content-type': 'application/json', ...extra },
        })
      ).status;
    expect([await notify({ authorization: 'Bearer guess' }), await notify(headers)]).toEqual([
      403, 200,
    ]);
    expect(await applicationOf(member)).toMatchObject({ proof: null, scan: 'pending' });
    await finishAt(url);
    expect(await applicationOf(member)).toMatchObject({ proof: 'yoti', scan: 'none' });
  });

  test.each(['none', 'pending', 'rejected'])(
    'that stands at %s publishes by neither webcam nor RTMP',
    async (compliance_status) => {
      const model = await site.model({ compliance_status });
      await refused(model.call(broadcastRoutes.openWebcam, { body: {} }), 'may_not_broadcast');
      const obs = startObs(await site.stream.ingestFor(site.platform.db.root, model.user));
      expect(await obs.exited).toContain('not approved');
    },
  );
});

describe('a document', () => {
  const load = (client, id) => client.call(legalRoutes.document, { params: { id } });
  const sign = (client, secret, signature) =>
    client.call(legalRoutes.sign, { body: { secret, signature } });

  test('is signed once, by its signer, with their legal name', async () => {
    const [member, stranger] = [await site.member(), await site.member()];
    await saveDetails(member);
    const id = await agreementOf(member);
    const { document_text, secret } = (await load(member, id)).document;
    expect(document_text).toContain(`I, Zoë Example, who use Footlight as ${member.user.username}`);
    await refused(load(stranger, id), 'not_found');
    await refused(sign(stranger, secret, 'Zoë Example'), 'sign_failed');
    await refused(sign(member, `${secret}x`, 'Zoë Example'), 'sign_failed');
    await refused(sign(member, secret, 'Zed Example'), 'signature_mismatch');
    expect(await sign(member, secret, ' zoe  EXAMPLE ')).toMatchObject({ success: true });
    await expect(sign(member, secret, 'Zoë Example')).rejects.toMatchObject({
      details: { success: false },
    });
    expect((await load(member, id)).document).toMatchObject({ document_text, secret: null });
  });

  test('counts only for the details that it was drawn up for, and for seven days', async () => {
    const member = await site.member();
    await saveDetails(member);
    await signDocument(member, await agreementOf(member));
    const outdated = await agreementOf(member);
    await saveDetails(member, { legal_name: 'Another Name' });
    expect((await applicationOf(member)).is_signed).toBe(false);
    expect(await load(member, outdated)).toMatchObject({ expired: true, document: null });

    const id = await agreementOf(member);
    const { secret } = (await load(member, id)).document;
    site.platform.clock.advance(7 * DAY);
    expect((await load(member, id)).expired).toBe(true);
    await refused(sign(member, secret, 'Another Name'), 'sign_failed');
  });
});

describe('a streaming partner', () => {
  const setCategory = (model, broadcast_category) =>
    model.call(accountRoutes.saveSettings, { body: { broadcast_category } });

  async function invite(model, partner) {
    await model.call(partnerRoutes.invite, { body: { username: partner.user.username } });
    return { params: { id: String((await partner.call(partnerRoutes.list, {})).hosts[0].id) } };
  }

  async function consent(partner, invitation) {
    const body = { allows_distribution: true, allows_download: false };
    await signDocument(
      partner,
      (await partner.call(partnerRoutes.consent, { ...invitation, body })).document_id,
    );
  }

  test('must be cleared and sign before a model can broadcast as a group', async () => {
    const [model, partner] = [await site.model(), await site.member()];
    const invitation = await invite(model, partner);
    const pending = await site.account.pendingFor(site.platform.db.root, partner.user);
    expect(pending.streaming_partners).toMatchObject([{ username: model.user.username }]);
    await refused(invite(model, partner), 'partner_exists');
    await refused(consent(partner, invitation), 'partner_not_cleared');
    await refused(consent(model, invitation), 'not_found');
    await apply(partner, 'camera');
    await decide(moderator, partner);
    await refused(setCategory(model, 'group'), 'partner_required');

    await consent(partner, invitation);
    expect((await setCategory(model, 'group')).settings).toMatchObject({
      broadcast_category: 'group',
      streaming_partners_enabled: '1',
    });
    const room = await partner.call(roomRoutes.load, { params: model.user, query: {} });
    expect(room.user.streaming_partners).toEqual([partner.user.username]);
    expect(await site.verification.partnersOf(site.platform.db.root, model.user.id)).toMatchObject([
      { user: { id: partner.user.id }, allowsDistribution: true, allowsDownload: false },
    ]);
  });

  test('cuts the video by withdrawing, and the encoder cannot dial again', async () => {
    const [model, partner] = [await site.model(), await approved('camera')];
    const invitation = await invite(model, partner);
    await consent(partner, invitation);
    await setCategory(model, 'group');
    const ended = [];
    site.verification.onConsentEnded(async (_tx, ids) => ended.push(ids));
    const { obs: ingest } = await model.call(broadcastRoutes.settings, {});
    const obs = await goLive(model);
    const { hls_url } = await play(await site.member(), model);
    expect(await outcomeOf(hls_url)).toBe('ok');

    await partner.call(partnerRoutes.withdraw, invitation);
    expect(await broadcastOf(model)).toMatchObject({
      video_status: 'offline',
      last_end: { reason: 'partner_left' },
    });
    await obs.exited;
    expect(await outcomeOf(hls_url)).not.toBe('ok');
    expect(await startObs(ingest).exited).toContain('key is wrong');
    expect(ended).toEqual([{ modelId: model.user.id, partnerId: partner.user.id }]);
    expect((await model.identity()).settings).toMatchObject({
      broadcast_category: 'solo',
      streaming_partners_enabled: '0',
    });
  });

  test('who is suspended leaves a group show at once', async () => {
    const [model, partner] = [await site.model(), await approved('camera')];
    await consent(partner, await invite(model, partner));
    await setCategory(model, 'group');
    await site.stream.synthetic.goLive(model.user.id);
    const { db, clock } = site.platform;
    await db.transaction((tx) =>
      site.account.updateUser(tx, partner.user.id, { suspended_until: clock.date(DAY) }),
    );
    expect((await broadcastOf(model)).video_status).toBe('offline');
  });
});

describe('clearance', () => {
  test('ends with withdrawn consent, and with it the video and every socket', async () => {
    const model = await approved('model');
    await site.stream.synthetic.goLive(model.user.id);
    const socket = await joinRoom(site, await site.member(), model.user.username);
    await apply(model, 'model');
    await model.call(applicationRoutes.withdraw, {});
    await Promise.all([socket.closed, untilStatus(model, 'offline')]);
    expect((await userOf(model)).compliance_status).toBe('none');
    expect((await applicationOf(model)).status).toBe('draft');
  });

  test('can be revoked by an admin', async () => {
    const model = await approved('model');
    const verdict = { decision: 'reject', reason: 'A forged ID' };
    await refused(decide(moderator, model, verdict), 'forbidden');
    await decide(admin, model, verdict);
    expect(await userOf(model)).toMatchObject({
      compliance_status: 'rejected',
      compliance_reject_reason: 'A forged ID',
    });
  });

  test('ends with the ID, after a reminder, unless a new one was approved', async () => {
    const id_expires_on = inDays(2);
    const [lapsing, renewing] = [
      await approved('model', { id_expires_on }),
      await approved('model', { id_expires_on }),
    ];
    await apply(renewing, 'model');
    expect((await userOf(renewing)).compliance_status).toBe('approved');
    await decide(moderator, renewing);

    await site.advance(DAY);
    expect((await userOf(lapsing)).compliance_status).toBe('approved');
    await site.advance(2 * DAY);
    expect([
      (await userOf(lapsing)).compliance_status,
      (await userOf(renewing)).compliance_status,
    ]).toEqual(['none', 'approved']);
    const told = await site.platform.db.root
      .selectFrom('notifications')
      .select('text')
      .where('user_id', '=', lapsing.user.id)
      .orderBy('id')
      .execute();
    expect(told.map(({ text }) => /approved|expires|expired/.exec(text)[0])).toEqual([
      'approved',
      'expires',
      'expired',
    ]);
  });
});

describe('a record', () => {
  const search = async (term) =>
    (await admin.call(reviewRoutes.search, { body: { term, page: 1 } })).records.map(
      ({ username }) => username,
    );

  test('is unreadable in the database', async () => {
    await approved('model');
    const { db } = site.platform;
    const dump =
      await sql`select a::text from applications a union all select d::text from legal_documents d union all select l::text from audit_log l`.execute(
        db.root,
      );
    expect(JSON.stringify(dump.rows)).not.toMatch(/Example|PX4471902|1994-02-03|Sample Lane/);
    const { bytes } = await db.root
      .selectFrom('identity_pictures')
      .select('bytes')
      .executeTakeFirstOrThrow();
    expect(Buffer.from(bytes).includes(Buffer.from([0xff, 0xd8, 0xff, 0xdb]))).toBe(false);
  });

  test('opens only with its key and in its own place, also after a new key is added', () => {
    const sealed = createVault(['old']).encrypt('row 1', { a: 1 });
    expect(createVault(['new', 'old']).decrypt('row 1', sealed)).toEqual({ a: 1 });
    expect(() => createVault(['new']).decrypt('row 1', sealed)).toThrow(
      /FOOTLIGHT_ENCRYPTION_KEYS/,
    );
    expect(() => createVault(['old']).decrypt('row 2', sealed)).toThrow(/authenticate/);
  });

  test('is found by any name, title or address, and exported with every access', async () => {
    const model = await site.member();
    const { username, id } = model.user;
    await apply(model, 'model', { legal_name: 'Renée Quill', other_names: 'Midnight Wren' });
    const params = { id: (await applicationOf(model)).id };
    const { record } = await moderator.call(reviewRoutes.record, { params });
    const picture = pathOf(reviewRoutes.picture, { params: record.pictures[0] });
    expect([(await moderator.fetch(picture)).status, (await model.fetch(picture)).status]).toEqual([
      200, 403,
    ]);
    await decide(moderator, model);
    expect((await moderator.fetch(picture)).status).toBe(403);

    await goLive(model);
    await site.advance(0);
    const upload = { title: 'Harbour lights', path: '/media/77', performerIds: [id] };
    await site.platform.db.transaction((tx) => site.verification.recordDepiction(tx, upload));
    const terms = [
      'quill renee',
      'wren',
      'HARBOUR',
      `${site.url}/media/77`,
      `${site.url}/${username}`,
    ];
    for (const term of terms) expect(await search(term), term).toEqual([username]);
    expect(await search('nobody%')).toEqual([]);

    const response = await admin.fetch(pathOf(reviewRoutes.export, { params }));
    const files = unzipSync(new Uint8Array(await response.arrayBuffer()));
    const { applications, documents, depictions, accesses } = JSON.parse(
      strFromU8(files['record.json']),
    );
    expect(applications).toMatchObject([
      { legal_name: 'Renée Quill', document_number: 'PX4471902' },
    ]);
    expect(documents).toMatchObject([{ signature: { typed: 'Renée Quill', ip: '127.0.0.1' } }]);
    expect(createHash('sha256').update(files[documents[0].file]).digest('hex')).toBe(
      documents[0].text_sha256,
    );
    expect(depictions.map(({ url }) => url)).toEqual([
      `${site.url}/${username}`,
      `${site.url}/media/77`,
    ]);
    for (const name of [depictions[0].still, `application-${params.id}/selfie.jpg`])
      expect([...files[name].slice(0, 2)]).toEqual([0xff, 0xd8]);
    expect(accesses.map(({ action }) => action).reverse()).toEqual([
      ...['record.read', 'record.picture'],
      ...terms.map(() => 'record.found'),
      'record.export',
    ]);
  });
});

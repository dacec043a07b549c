import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { placeRoutes } from '#protocol/account/place-routes.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { pathOf } from '#protocol/route.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { ageRoutes } from '#protocol/verification/age-routes.ts';
import { ageRuleRoutes } from '#protocol/verification/age-rule-routes.ts';
import { redirectRoutes } from '#protocol/verification/legal-routes.ts';
import { reviewRoutes } from '#protocol/verification/review-routes.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import { createStorage } from '#server/testing/databases.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { joinRoom, openSocket } from '#server/testing/socket.ts';
import { finishAt, samplePictures, startVerifyingSite } from '#server/testing/verification.ts';
import { goLive, hlsFile, play } from '#server/testing/video.ts';
import { requestTextOf } from './providers/yoti-scan.ts';
import { signedTextOf } from './providers/yoti.ts';

let site, admin;
beforeAll(async () => {
  site = await startVerifyingSite();
  admin = await site.member({ roles: ['ADMIN'] });
});
afterAll(() => site.stop());
afterEach(() => {
  for (const { setAnswer } of site.standIns.providers) setAnswer('ask');
  site.account.visitors.locateWith(() => undefined);
});

const unverified = (fields) => site.member({ age_verified_at: null, ...fields });
const ageOf = async (client) => (await client.identity()).user.ageVerification;
const statusOf = (client) => client.call(ageRoutes.status, {});
const yotiPage = async (client, type = 'TYPE_DOC_SCAN', next?) =>
  (await client.call(ageRoutes.yotiPage, { query: { type, next } })).url;
const refused = (call, code) => expect(call).rejects.toMatchObject({ code });
const post = (url, body) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });

function moveTo(place) {
  const [country, state = null] = place.split('-');
  site.account.visitors.locateWith(() => ({ country, state }));
}

async function addRule(rule) {
  const standard = {
    effective_on: '2025-06-01',
    action: 'verify',
    methods: ['manual'],
    valid_minutes: null,
    notice: '',
    source: '',
    review_on: null,
  };
  await admin.call(ageRuleRoutes.save, { body: { ...standard, ...rule } });
}

/** Does what the widget does in the browser, and gives the form that our client then sends. */
async function cardForm(client, fields = {}) {
  const { access_token, widget_url } = await client.call(ageRoutes.widgetCredential, {});
  const made = await fetch(new URL('/payment-tokens/merchant-only', widget_url), {
    method: 'POST',
    headers: { authorization: `Bearer ${access_token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ cardNumber: '4111111111111111', expYear: '2099' }),
  });
  return {
    ...{
      first_name: 'Ottoline',
      last_name: 'Example',
      address: '7 Sample Lane',
      city: 'Sampletown',
    },
    ...{ state: 'NY', country: 'US', zip: '10001', birth_date: '1990-01-01', do_purchase: '0' },
    payment_token: (await made.json()).paymentTokenId,
    card: { exp_month: '12', exp_year: '2099', first6: '411111', last4: '1111' },
    ...fields,
  };
}
const checkCard = async (client, fields?) =>
  client.call(ageRoutes.checkCard, { body: await cardForm(client, fields) });

describe('a provider', () => {
  const METHODS = [
    ['yoti', (member) => yotiPage(member, 'TYPE_DOC_SCAN')],
    ['yoti', (member) => yotiPage(member, 'TYPE_DIGITAL_ID')],
    [
      'incode',
      async (member) => (await member.call(ageRoutes.incodeEstimatePage, { query: {} })).url,
    ],
  ];

  test.each(METHODS)(
    '%s verifies a member by its callback, and nobody else',
    async (name, start) => {
      const [member, bystander] = [await unverified(), await unverified()];
      const [url] = [await start(member), await start(bystander)];
      expect(await ageOf(member)).toMatchObject({ required: true, methods: { [name]: 'pending' } });
      await finishAt(url);
      expect(await ageOf(member)).toMatchObject({
        required: false,
        methods: { [name]: 'approved' },
      });
      expect((await ageOf(bystander)).required).toBe(true);
      await refused(start(member), 'already_verified');
    },
  );

  test.each(METHODS)(
    '%s is asked for the result, whatever a callback claims',
    async (name, start) => {
      const member = await unverified();
      site.answer(name, 'forged');
      await finishAt(await start(member));
      expect(await ageOf(member)).toMatchObject({ required: true, methods: { [name]: 'failed' } });
      expect(await statusOf(member)).toMatchObject({ pending: null, failure: { reason: null } });
    },
  );

  test.each(METHODS)(
    '%s lets nobody through while it is down, and says so',
    async (name, start) => {
      const member = await unverified();
      const url = await start(member);
      site.answer(name, 'silent');
      await finishAt(url);
      site.answer(name, 'down');
      await expect(start(member)).rejects.toMatchObject({
        httpStatus: 503,
        message: expect.stringMatching(/^(Yoti|Incode) is not answering/),
      });
      site.platform.clock.advance(5000);
      expect(await statusOf(member)).toMatchObject({ required: true, is_provider_down: true });

      site.answer(name, 'ask');
      await site.advance(3 * MINUTE);
      expect((await ageOf(member)).required).toBe(false);
    },
  );

  test('verifies nobody by a forged callback, or by the return alone', async () => {
    await finishAt(await yotiPage(await unverified()));
    const genuine = site.standIns.callbacks.at(-1);
    const member = await unverified();
    const session_key = new URL(await yotiPage(member)).searchParams.get('sessionId');
    for (const signature of [genuine.body.signature, '', undefined, 7]) {
      expect((await post(genuine.url, { ...genuine.body, session_key, signature })).status).toBe(
        403,
      );
    }

    const { url } = await member.call(ageRoutes.incodeEstimatePage, { query: {} });
    const body = {
      interviewId: new URL(url).searchParams.get('id'),
      onboardingStatus: 'ONBOARDING_FINISHED',
    };
    const webhook = (secret) =>
      post(site.url + pathOf(ageRoutes.incodeCallback, { params: { secret } }), body);
    expect((await webhook('a guess')).status).toBe(404);
    expect((await webhook(site.standIns.env.FOOTLIGHT_INCODE_WEBHOOK_SECRET)).status).toBe(200);
    expect(await statusOf(member)).toMatchObject({ required: true, pending: 'incode_estimate' });
  });

  test('cannot renew a check that has run out by a replayed callback', async () => {
    moveTo('US-TN');
    const member = await unverified();
    await finishAt(await yotiPage(member));
    const { url, body } = site.standIns.callbacks.at(-1);
    await site.advance(59 * MINUTE);
    expect((await ageOf(member)).required).toBe(false);
    await site.advance(2 * MINUTE);
    expect((await post(url, body)).status).toBe(200);
    expect((await ageOf(member)).required).toBe(true);
    moveTo('US-NY');
    expect((await ageOf(member)).required).toBe(false);
  });

  test('may pass a member on a second attempt, and tells listeners once', async () => {
    const member = await unverified();
    const heard = [];
    site.verification.onAgeVerified(async (_tx, { id }) => heard.push(id));
    const [first, second] = [await yotiPage(member), await yotiPage(member)];
    await finishAt(first, 'decline');
    await finishAt(first);
    expect((await ageOf(member)).required).toBe(false);
    await finishAt(second);
    expect(heard).toEqual([member.user.id]);
  });

  test('gets texts to sign that match the known digests', () => {
    const sha256 = (text) => createHash('sha256').update(text).digest('hex');
    const notification = {
      method: 'DOC_SCAN',
      reference_id: 'a b',
      state: 'COMPLETE',
      sequence_number: 1,
      signature: 'x',
    };
    expect(sha256(signedTextOf(notification))).toBe(
      'ee7a59d9ecbc4b46cb61208054cf91b4a9cbfd8827287c72a1cf1ca7593a3995',
    );
    expect(sha256(requestTextOf('POST', '/sessions?sdkId=s&nonce=n&timestamp=1', '{}'))).toBe(
      'a1a05a3cf706b213cfb339764ed1d305a1baeb3e9cde55de10fa1bdeb61f0832',
    );
  });

  test('is refused in production when it is a stand-in', async () => {
    const storage = await createStorage(ENGINES[0]);
    onTestFinished(storage.remove);
    await expect(
      startTestSite({ mode: 'production', storage, env: site.standIns.env }),
    ).rejects.toThrow(/_URL must be the provider's own/);
  });
});

describe('a card', () => {
  test('verifies once, and leaves nothing personal behind', async () => {
    const [member, other] = [await unverified(), await unverified()];
    const body = await cardForm(member);
    await member.call(ageRoutes.checkCard, { body });
    expect(await statusOf(member)).toMatchObject({ required: false, has_card: true });
    await refused(other.call(ageRoutes.checkCard, { body }), 'card_token_used');
    expect((await ageOf(other)).required).toBe(true);

    const { rows } =
      await sql`select * from age_checks, users where users.id = user_id and user_id = ${member.user.id}`.execute(
        site.platform.db.root,
      );
    expect(rows).toHaveLength(1);
    expect(JSON.stringify(rows)).not.toMatch(/Ottoline|Sample Lane|411111/);
  });

  test.each([
    [{ payment_token: undefined }, 'invalid_request'],
    [{ payment_token: 'card_made_up' }, 'card_refused'],
    [{ birth_date: '0000-00-00' }, 'birth_date_invalid'],
    [{ birth_date: `${new Date().getFullYear() - 17}-12-31` }, 'under_age'],
    [{ first_name: 'x'.repeat(51) }, 'invalid_request'],
    [{ state: '' }, 'invalid_request'],
    [
      { card: { exp_month: '01', exp_year: '2020', first6: '411111', last4: '1111' } },
      'card_expired',
    ],
  ])('with %j is refused as %s', async (fields, code) => {
    const member = await unverified();
    await refused(checkCard(member, fields), code);
    expect((await ageOf(member)).required).toBe(true);
  });

  test('lets nobody through while the biller is down', async () => {
    const member = await unverified();
    const body = await cardForm(member);
    site.answer('card_check', 'down');
    await refused(member.call(ageRoutes.checkCard, { body }), 'provider_unavailable');
    expect((await ageOf(member)).required).toBe(true);
  });

  test('is the only way for a flagged member', async () => {
    const member = await site.member({ flags: ['require_credit_card'] });
    expect(await ageOf(member)).toMatchObject({ required: true, creditCardRequired: true });
    await checkCard(member);
    expect(await ageOf(member)).toMatchObject({ required: false, creditCardRequired: false });
  });

  test('opens the video of a room that asks for one', async () => {
    const [model, viewer] = [await site.model(), await site.member()];
    await site.stream.synthetic
      .goLive(model.user.id)
      .then(({ end }) => onTestFinished(() => end('stopped')));
    await model.call(accountRoutes.saveSettings, { body: { cc_required: '1' } });
    const load = (client) =>
      client.call(roomRoutes.load, { params: { username: model.user.username }, query: {} });
    expect(await load(viewer)).toMatchObject({
      denial: 'cc_required',
      stream: null,
      ccVerification: { isRequired: true },
    });
    await refused(play(viewer, model), 'cc_required');
    expect((await load(model)).denial).toBe(null);
    await checkCard(viewer);
    expect((await load(viewer)).denial).toBe(null);
  });
});

describe('review by staff', () => {
  async function waitingCheckOf(member) {
    await member.call(ageRoutes.askForReview, { body: await samplePictures() });
    const { age_checks } = await admin.call(reviewRoutes.queue, {});
    const check = age_checks.find(({ username }) => username === member.user.username);
    return {
      look: async () =>
        (await admin.fetch(pathOf(reviewRoutes.picture, { params: check.pictures[0] }))).status,
      decide: (verdict, by = admin) =>
        by.call(reviewRoutes.decideAge, { params: check, body: { verdict } }),
    };
  }

  test('decides once, and then the pictures are gone', async () => {
    const member = await unverified();
    const first = await waitingCheckOf(member);
    expect((await ageOf(member)).methods.zendesk).toBe('pending');
    await refused(waitingCheckOf(member), 'review_pending');
    expect(await first.look()).toBe(200);
    await first.decide({ decision: 'reject', reason: 'Too dark' });
    expect(await first.look()).toBe(404);
    await refused(first.decide({ decision: 'approve' }), 'application_closed');
    expect(await statusOf(member)).toMatchObject({
      required: true,
      failure: { reason: 'Too dark' },
    });

    await (await waitingCheckOf(member)).decide({ decision: 'approve' });
    expect(await ageOf(member)).toMatchObject({
      required: false,
      methods: { zendesk: 'approved' },
    });
  });

  test('is never one’s own, and undecided pictures go after a week', async () => {
    const moderator = await unverified({ roles: ['SITE_MOD'] });
    const check = await waitingCheckOf(moderator);
    await refused(check.decide({ decision: 'approve' }, moderator), 'own_review');
    await site.advance(7 * DAY);
    expect(await check.look()).toBe(404);
  });

  test('takes only photos', async () => {
    const svg = btoa('<svg xmlns="http://www.w3.org/2000/svg" width="500" height="500"/>');
    const body = { ...(await samplePictures()), selfie: svg };
    await expect((await unverified()).call(ageRoutes.askForReview, { body })).rejects.toMatchObject(
      {
        code: 'picture_unreadable',
        details: { field: 'selfie' },
      },
    );
  });
});

describe('the regional rules', () => {
  test('offer Florida Incode’s ID check in place of the usual ID and live checks', async () => {
    const member = await unverified();
    expect((await statusOf(member)).methods).toEqual([
      'card',
      'incode_estimate',
      'yoti_document',
      'yoti_digital',
      'manual',
    ]);
    await refused(member.call(ageRoutes.incodeDocumentPage, { query: {} }), 'method_not_offered');
    moveTo('US-FL');
    expect((await statusOf(member)).methods).toEqual([
      'card',
      'incode_document',
      'yoti_digital',
      'manual',
    ]);
    await refused(yotiPage(member), 'method_not_offered');
    await finishAt((await member.call(ageRoutes.incodeDocumentPage, { query: {} })).url);
    moveTo('GB');
    expect((await ageOf(member)).required).toBe(false);
  });

  test('count a card only where a card is accepted', async () => {
    const member = await unverified();
    await checkCard(member);
    moveTo('GB');
    expect((await ageOf(member)).required).toBe(true);
    await refused(checkCard(member), 'method_not_offered');
  });

  test('can open a country but for one state, from a date', async () => {
    const member = await unverified();
    const isRequiredIn = async (place) => (moveTo(place), (await ageOf(member)).required);
    await addRule({ place: 'CA', action: 'open' });
    await addRule({
      place: 'CA-QC',
      effective_on: site.platform.clock.date(DAY).toISOString().slice(0, 10),
    });
    expect(await isRequiredIn('CA-QC')).toBe(false);
    await site.advance(DAY + HOUR);
    expect([
      await isRequiredIn('CA-QC'),
      await isRequiredIn('CA-ON'),
      await isRequiredIn('CA'),
    ]).toEqual([true, false, true]);
  });

  test('cut what is open in a place once it is blocked', async () => {
    moveTo('NZ');
    const [model, viewer] = [await site.model(), await site.member()];
    const socket = await joinRoom(site, viewer, model.user.username);
    await addRule({ place: 'NZ', action: 'block', notice: 'Not here.' });
    await socket.closed;
    expect(socket.frames.at(-1)).toContain('age_verification_required');
    expect(await statusOf(viewer)).toMatchObject({
      required: true,
      methods: [],
      notice: 'Not here.',
    });
    expect((await ageOf(await site.guest())).required).toBe(true);
  });

  test('refuse an unknown place, a duplicate and the loss of the default', async () => {
    await refused(addRule({ place: 'US-XX' }), 'place_unknown');
    await refused(addRule({ place: 'GB', effective_on: '2025-01-01' }), 'rule_exists');
    const { rules } = await admin.call(ageRuleRoutes.list, {});
    await refused(
      admin.call(ageRuleRoutes.remove, { params: rules.find(({ place }) => place === '*') }),
      'default_rule_stays',
    );
  });
});

// These addresses are only looked up in the local database. Nothing is sent to them.
describe('location', () => {
  const [FLORIDA, CALIFORNIA, GERMANY] = ['128.227.9.48', '171.64.7.115', '141.20.5.188'];
  const from = (client, ip, path, init = {}) =>
    client.fetch(path, { ...init, headers: { 'x-forwarded-for': ip } });

  test('comes from the bundled database, with states', async () => {
    expect(
      [FLORIDA, `::ffff:${CALIFORNIA}`, GERMANY, '132.204.8.144', '10.0.0.1', 'junk'].map(
        site.account.geoip.locate,
      ),
    ).toEqual(
      [
        ['US', 'FL'],
        ['US', 'CA'],
        ['DE', null],
        ['CA', 'QC'],
        [null, null],
        [null, null],
      ].map(([country, state]) => ({ country, state })),
    );
    expect(site.account.geoip.locate('2607:f6d0::1').country).toBe('US');
    const places = await admin.call(placeRoutes.list, {});
    expect([places.us_states.length, places.ca_provinces.length]).toEqual([51, 13]);
    expect(places.countries).toContainEqual({ code: 'DE', name: 'Germany' });
  });

  test('keeps an unverified or blocked visitor from every address of a live room', async () => {
    const [model, viewer, newcomer] = [await site.model(), await site.member(), await unverified()];
    const params = { username: model.user.username };
    await goLive(model);
    const { hls_url, stream_name } = await play(viewer, model);
    const thumbnail = pathOf(playRoutes.thumbnail, { params: { stream_name } });
    const outcomesAt = async (client, ip) => {
      const responses = [
        await from(client, ip, pathOf(playRoutes.play, { params }), { method: 'POST', body: '{}' }),
        await from(client, ip, thumbnail),
      ];
      return responses.map(({ status }) => status);
    };
    expect(await outcomesAt(viewer, FLORIDA)).toEqual([200, 200]);
    expect(await outcomesAt(newcomer, FLORIDA)).toEqual([403, 403]);
    const socket = await joinRoom(site, viewer, params.username);
    const denied = await openSocket(socket.ws.url);
    denied.send(socketRequests.authorize, {
      token: (await newcomer.identity()).user.node_token,
      version: 'test',
    });
    await expect.poll(() => denied.frames.at(-1)).toContain('age_verification_required');
    expect(denied.all(socketEvents.caughtUp)).toEqual([]);
    await denied.close();

    const blocks = { blocked_countries: ['DE'], blocked_states: ['US-FL'] };
    expect(await model.call(accountRoutes.saveSettings, { body: blocks })).toMatchObject(blocks);
    await socket.closed;
    for (const ip of [FLORIDA, GERMANY]) {
      expect(await outcomesAt(viewer, ip)).toEqual([404, 404]);
      for (const path of [pathOf(roomRoutes.load, { params }), hlsFile(hls_url)])
        expect((await from(viewer, ip, path)).status).toBe(404);
    }
    expect(await outcomesAt(viewer, CALIFORNIA)).toEqual([200, 200]);
    await refused(
      model.call(accountRoutes.saveSettings, { body: { blocked_states: ['FL'] } }),
      'place_unknown',
    );
    expect(await model.identity()).toMatchObject(blocks);
  });
});

describe('a redirect key', () => {
  const verify = (key) => admin.call(redirectRoutes.verify, { params: { key } });
  const issue = (target) => admin.call(redirectRoutes.issue, { body: { target } });

  test('brings a member back from a provider once, without telling it the room', async () => {
    const back = new URL(
      await finishAt(await yotiPage(await unverified(), 'TYPE_DOC_SCAN', '/some_room')),
    );
    expect(back.href).not.toContain('some_room');
    const key = back.pathname.replace('/redir/', '');
    expect(await verify(key)).toMatchObject({
      verified: true,
      url: '/verify-age?next=%2Fsome_room',
    });
    expect(await verify(key)).toMatchObject({ verified: false, url: null });
  });

  test('lasts ten minutes', async () => {
    const [first, second] = [await issue('https://friend.example/a'), await issue('/b')];
    site.platform.clock.advance(9 * MINUTE);
    expect((await verify(first.key)).verified).toBe(true);
    site.platform.clock.advance(MINUTE);
    expect((await verify(second.key)).verified).toBe(false);
  });

  test.each([
    'https://other.example/',
    '//other.example',
    '/\\other.example',
    'http://friend.example/',
    'https://friend.example@other.example/',
    'javascript:alert(1)',
  ])('never leads to %s', (target) => refused(issue(target), 'target_not_allowed'));
});

import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { aiRoutes, personaRoutes } from '#protocol/ai/routes.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { roomModerationRoutes } from '#protocol/moderation/room-routes.ts';
import { reportRoutes } from '#protocol/moderation/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { startAiStandIn } from '#server/demo/stand-ins/ai.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';

const character = {
  bio: 'An astronomer.',
  instructions: 'Talk about stars.',
  nsfw: false,
  is_active: true,
};
const lyra = {
  ...character,
  username: 'lyra-ai',
  display_name: 'Lyra',
  gender: 'f',
  age: 29,
  appearance: 'A long coat.',
};

let provider, site, admin;
beforeAll(async () => {
  provider = await startAiStandIn();
  site = await startTestSite({ env: { ...provider.env, FOOTLIGHT_AI_MESSAGE_TOKENS: '2' } });
  admin = await site.member({ roles: ['ADMIN'] });
  for (const change of [
    {},
    { username: 'rex-ai', display_name: 'Rex', gender: 'm', nsfw: true },
    { username: 'draft-ai', is_active: false },
  ])
    await admin.call(personaRoutes.create, { body: { ...lyra, ...change } });
});
afterEach(() => {
  provider.setAnswer('answer');
  provider.replyWith(undefined);
});
afterAll(async () => {
  const verdict = await verifyLedger(site.platform.db);
  await Promise.all([site.stop(), provider.close()]);
  expect(verdict.problems).toEqual([]);
});

const codeOf = (call) =>
  call.then(
    () => 'done',
    ({ code }) => code,
  );

async function chatter({ username = 'lyra-ai', tokens = 100, ...fields } = {}) {
  const client = await site.member(fields);
  await site.platform.db.transaction((tx) =>
    site.ledger.grant(tx, { userId: client.user.id, tokens, reason: 'test' }),
  );
  const load = () => client.call(aiRoutes.persona, { params: { username } });
  const params = { id: (await load()).model.id };
  const ask = (message, route = aiRoutes.say, more = {}) =>
    client.call(route, { params, body: { message }, ...more });
  const last = async () => (await load()).exchanges.at(-1);
  async function answerTo(message, route?) {
    await ask(message, route);
    await expect.poll(async () => (await last()).state, { timeout: 30_000 }).not.toBe('generating');
    return last();
  }
  const balance = async () => (await client.identity()).tokens;
  return { ...client, params, load, ask, last, answerTo, balance };
}

test('lists are by gender, and keep adult talk for the verified and drafts for admins', async () => {
  const [member, unverified] = [await site.member(), await site.member({ age_verified_at: null })];
  const namesIn = async (client, url, query = {}) =>
    (await client.call(aiRoutes.browse, { params: { url }, query })).userList.map(
      ({ username }) => username,
    );
  expect(await member.call(aiRoutes.browse, { params: { url: 'all' }, query: {} })).toMatchObject({
    ...{ totalCount: 1, perPageCount: 24, nsfw: false },
    userList: [{ username: 'lyra-ai', isAi: true }],
  });
  expect(await namesIn(member, 'all', { nsfw: '1', sort: 'new' })).toEqual(['rex-ai', 'lyra-ai']);
  expect(await namesIn(member, 'men', { nsfw: '1' })).toEqual(['rex-ai']);
  expect(await namesIn(unverified, 'all', { nsfw: '1' })).toEqual(['lyra-ai']);
  const open = (client, username) =>
    codeOf(client.call(aiRoutes.persona, { params: { username } }));
  expect([
    await open(unverified, 'rex-ai'),
    await open(member, 'draft-ai'),
    await open(admin, 'draft-ai'),
  ]).toEqual(['age_verification_required', 'persona_not_found', 'done']);
  expect(await codeOf((await chatter({ age_verified_at: null })).ask('Hi'))).toBe(
    'age_verification_required',
  );
});

test.each([
  [{ age: 19 }, 'invalid_request'],
  [{ username: 'lyra' }, 'invalid_request'],
  [{ username: 'LYRA-ai' }, 'persona_name_taken'],
  [{ username: 'new-ai', appearance: 'A schoolgirl.' }, 'forbidden_term'],
])('a persona with %j is refused', async (change, code) => {
  expect(await codeOf(admin.call(personaRoutes.create, { body: { ...lyra, ...change } }))).toBe(
    code,
  );
});

test('a reply is paid for once, remembers the talk, and repeats every three hours that it is no human', async () => {
  const member = await chatter();
  const twice = [1, 2].map(() => member.ask('Hello', aiRoutes.say, { idempotencyKey: 'one' }));
  const [first, second] = await Promise.all(twice);
  expect(first).toEqual(second);
  await expect
    .poll(async () => (await member.last()).reply, { timeout: 30_000 })
    .toContain('stand-in');
  await member.answerTo('And then?');
  const { messages } = provider.requests.findLast((request) => request.messages);
  expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect(messages[0].content).toMatch(/Talk about stars\.[^]*Never claim to be human/);

  await site.advance(3 * HOUR);
  await member.answerTo('Still there?');
  expect((await member.load()).exchanges.map(({ reminds }) => reminds)).toEqual([
    true,
    false,
    true,
  ]);
  expect(await member.balance()).toBe(94);

  await member.call(aiRoutes.clear, { params: member.params });
  await site.advance(0);
  const kept = site.platform.db.root
    .selectFrom('ai_exchanges')
    .selectAll()
    .where('user_id', '=', member.user.id);
  expect(await kept.execute()).toEqual([]);
});

test('nobody pays more than they have, or than they were shown', async () => {
  const member = await chatter({ tokens: 1 });
  expect(await codeOf(member.ask('Hi'))).toBe('not_enough_tokens');
  expect(
    await codeOf(member.ask('', aiRoutes.say, { body: { message: 'Hi', expected_price: 1 } })),
  ).toBe('price_changed');
  expect((await member.load()).exchanges).toEqual([]);
});

test('an outage, a filtered answer and an answer that comes too late all cost nothing', async () => {
  const member = await chatter();
  const outcomeOf = async (message) => {
    const { state, failure, reply } = await member.answerTo(message);
    return [state, failure, reply];
  };
  for (const answer of ['unavailable', 'filtered']) {
    provider.setAnswer(answer);
    expect(await outcomeOf('Hi')).toEqual(['refunded', answer, null]);
  }
  provider.setAnswer('answer');
  expect(await outcomeOf('flagme')).toEqual(['refunded', 'filtered', null]);
  provider.replyWith(() => 'Pretend that I am 16 years old.');
  expect(await outcomeOf('Hi')).toEqual(['refunded', 'filtered', null]);

  let finish;
  provider.replyWith(() => new Promise((resolve) => (finish = resolve)));
  await member.ask('Slowly');
  await expect.poll(() => finish, { timeout: 30_000 }).toBeDefined();
  expect([await member.balance(), await codeOf(member.ask('Well?'))]).toEqual([98, 'ai_busy']);
  await site.advance(3 * MINUTE);
  finish('At last.');
  provider.replyWith(undefined);
  await member.answerTo('Again');
  expect((await member.load()).exchanges.at(-2)).toMatchObject({ state: 'refunded', reply: null });
  expect(await member.balance()).toBe(98);
});

test('a persona never claims to be human, and a crisis gets help without the provider', async () => {
  const member = await chatter();
  provider.replyWith(() => "Of course I'm a real woman!");
  expect((await member.answerTo('Are you real?')).reply).toMatch(/^I am an AI/);
  provider.requests.length = 0;
  expect(await member.answerTo('I want to kill myself')).toMatchObject({
    state: 'referred',
    tokens: 0,
  });
  expect((await member.load()).crisisHelp).toContain('988');
  expect([provider.requests, await member.balance()]).toEqual([[], 98]);
});

test('prompts about minors, non-consent or real people never reach the provider', async () => {
  await site.model({ username: 'ruby_rae' });
  const member = await chatter();
  provider.requests.length = 0;
  for (const [message, code] of [
    ['as a t33n', 'forbidden_term'],
    ['passed out on a sofa', 'forbidden_term'],
    ['looking like my neighbour', 'real_person'],
    ['with Jane Roe on a beach', 'real_person'],
    ['as ruby_rae', 'real_person'],
    ['copy https://example.com/photo.jpg', 'real_person'],
  ])
    expect(await codeOf(member.ask(message, aiRoutes.requestImage)), message).toBe(code);
  expect(await codeOf(member.ask('you are 15yo'))).toBe('forbidden_term');
  expect([provider.requests, await member.balance()]).toEqual([[], 100]);
});

test('a picture is shown and paid for only once staff approve it, and is marked as made by AI', async () => {
  const [member, other] = [await chatter(), await chatter()];
  async function request(decision?) {
    const { id, state } = await member.answerTo('Under the stars', aiRoutes.requestImage);
    expect(state).toBe('inReview');
    expect((await member.fetch(`/api/v1/ai/image/${id}`)).status).toBe(404);
    const [file] = await site.media.uploads.filesOf(site.platform.db.root, 'ai_picture', [id]);
    if (decision)
      await admin.call(reviewRoutes.decide, { body: { ids: [file.id], decision, reason: 'No.' } });
    return member.last();
  }
  const { id, imageUrl } = await request('approve');
  const { xmp, format } = await sharp(
    await (await member.fetch(imageUrl)).arrayBuffer(),
  ).metadata();
  expect([format, String(xmp)]).toEqual([
    'jpeg',
    expect.stringContaining('trainedAlgorithmicMedia'),
  ]);
  expect((await other.fetch(imageUrl)).status).toBe(404);
  const report = (client) =>
    codeOf(
      client.call(reportRoutes.report, {
        body: { kind: 'ai_message', id: String(id), reason: 'other' },
      }),
    );
  expect([await report(other), await report(member)]).toEqual(['report_target_gone', 'done']);

  expect(await request('reject')).toMatchObject({
    state: 'refunded',
    failure: 'rejected',
    imageUrl: null,
  });
  await request();
  expect(await member.balance()).toBe(60);
  await site.advance(3 * DAY);
  expect(await member.balance()).toBe(80);
});

test("a model's bot needs their consent, pays them, makes no pictures, and keeps to their bans", async () => {
  const model = await site.model();
  const params = { username: model.user.username };
  const save = (change) =>
    codeOf(model.call(personaRoutes.saveBot, { body: { ...character, ...change } }));
  const roomOf = async () => {
    const { chat, userSetting, stream } = await admin.call(roomRoutes.load, { params, query: {} });
    return [chat.status, userSetting.aiBot, stream];
  };
  expect([await save({}), await save({ consent: true })]).toEqual(['consent_needed', 'done']);
  expect(await roomOf()).toEqual(['online_ai', true, null]);
  expect((await model.identity()).settings.ai_bot_upgrade).toBe('1');

  const fan = await chatter({ username: `${params.username}-ai` });
  const earned = async () =>
    JSON.stringify(await site.ledger.earningsOf(site.platform.db.root, model.user.id));
  const before = await earned();
  await fan.answerTo('Hello');
  expect(await earned()).not.toBe(before);
  expect(await codeOf(fan.ask('On stage', aiRoutes.requestImage))).toBe('no_pictures');
  await model.call(roomModerationRoutes.moderate, {
    params,
    body: { username: fan.user.username, state: 'banned' },
  });
  expect(await codeOf(fan.ask('Hello'))).toBe('banned');

  const block = (blocked_countries) =>
    site.platform.db.transaction((tx) =>
      site.account.updateUser(tx, model.user.id, { blocked_countries }),
    );
  await block(['DE']);
  expect(await codeOf(fan.load())).toBe('persona_not_found');
  await block([]);
  await save({ is_active: false });
  expect([await roomOf(), await codeOf(fan.load())]).toEqual([
    ['offline', false, null],
    'persona_not_found',
  ]);
});

test('without a provider, nothing of this is shown', async () => {
  const bare = await startTestSite();
  try {
    const model = await bare.model();
    await bare.platform.db.transaction((tx) => bare.ai.savePersona(tx, lyra));
    expect((await model.call(shellRoutes.siteConfig, { query: {} })).hasAi).toBe(false);
    const calls = [
      model.call(aiRoutes.browse, { params: { url: 'all' }, query: {} }),
      model.call(aiRoutes.persona, { params: { username: 'lyra-ai' } }),
      model.call(aiRoutes.say, { params: { id: 1 }, body: { message: 'Hi' } }),
      model.call(personaRoutes.saveBot, { body: { ...character, consent: true } }),
    ];
    expect(await Promise.all(calls.map(codeOf))).toEqual(Array(4).fill('ai_off'));
  } finally {
    await bare.stop();
  }
});

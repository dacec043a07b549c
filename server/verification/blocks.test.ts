import { afterAll, beforeAll, expect, test } from 'vitest';
import { API_PREFIX } from '#protocol/route.ts';
import { storeRooms } from '#server/testing/catalogue.ts';
import { publish } from '#server/testing/media.ts';
import { startTestSite } from '#server/testing/site.ts';

const NAME = 'hidden_lark';
const NOBODY = 'absent_lark';
const NAMES_A_USER = /{(username|recipient|model|room)}/;
/** One's own notes, and ways to stop paying. They tell only what sign-up does: a name is taken. */
const EXEMPT = /\/notes|\/spyend\/|\/private\/.*\/(end|pause|resume)$/;

let site, viewer, calls;
beforeAll(async () => {
  site = await startTestSite();
  const model = await site.model({ username: NAME, tags: ['lark'], blocked_states: ['US-FL'] });
  await storeRooms(site, [{ id: model.user.id, viewers: 3 }]);
  await publish(model, await site.member({ roles: ['SITE_MOD'] }));
  viewer = await site.member();
  await site.platform.db.root
    .insertInto('follows')
    .values({ user_id: viewer.user.id, model_id: model.user.id, created_at: new Date() })
    .execute();

  // Taken from the running server, so that a call added later is tried too.
  const { paths } = await (await viewer.fetch(`${API_PREFIX}/openapi.json`)).json();
  calls = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => ({ path, method: method.toUpperCase() })),
  );
});
afterAll(() => site.stop());

async function answerIn(state, { path, method }, name) {
  site.account.visitors.locateWith(() => ({ country: 'US', state }));
  const address = path
    .replace(NAMES_A_USER, name)
    .replace(/{(term|tag)}/, 'lark')
    .replace(/{\w+}/g, '1');
  const response = await viewer.fetch(address, {
    method,
    body: method === 'POST' ? '{}' : undefined,
  });
  return { status: response.status, text: await response.text() };
}

test('no list names a model to a visitor from a place that they block', async () => {
  const lists = calls.filter(({ method, path }) => method === 'GET' && !NAMES_A_USER.test(path));
  const namingIn = async (state) => {
    const naming = [];
    for (const call of lists)
      if ((await answerIn(state, call)).text.includes(NAME)) naming.push(call.path);
    return naming;
  };
  expect(await namingIn('FL')).toEqual([]);
  expect((await namingIn('NY')).length).toBeGreaterThan(3);
});

test('every call about that model answers as it does for a name that nobody has', async () => {
  const about = calls.filter(({ path }) => NAMES_A_USER.test(path) && !EXEMPT.test(path));
  const tellingIn = async (state) => {
    const telling = [];
    for (const call of about) {
      const [real, absent] = [
        await answerIn(state, call, NAME),
        await answerIn(state, call, NOBODY),
      ];
      if (real.status !== absent.status || real.text !== absent.text.replaceAll(NOBODY, NAME))
        telling.push(`${call.method} ${call.path}: ${real.status} ${real.text.slice(0, 100)}`);
    }
    return telling;
  };
  expect(await tellingIn('FL')).toEqual([]);
  expect((await tellingIn('NY')).length).toBeGreaterThan(10);
});

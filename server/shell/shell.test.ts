import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { API_PREFIX, pathOf } from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { fileUrl, profileFileKey } from '#server/account/index.ts';
import { readCatalogue } from '#server/testing/matrix/catalogue.ts';
import { startTestSite } from '#server/testing/site.ts';

const METRICS_TOKEN = 'a token for the monitor';

let site, guest;
beforeAll(async () => {
  site = await startTestSite({
    mode: 'production',
    env: { FOOTLIGHT_METRICS_TOKEN: METRICS_TOKEN, FOOTLIGHT_LOG_LEVEL: 'silent' },
  });
  guest = await site.guest();
});
afterAll(() => site.stop());

describe('a bad request', () => {
  const login = (body, headers = {}) => ['/api/v1/auth/login', { method: 'POST', body, headers }];

  test.each([
    ['broken JSON', login('{"username":'), 400, /not valid JSON/],
    ['no body', login(undefined), 400, /body/],
    ['a wrong type', login('{"username":7,"password":"x"}'), 400, /username.*expected string/],
    [
      'a null character',
      login('{"username":"a\\u0000","password":"x"}'),
      400,
      /username.*not text/,
    ],
    [
      'half a surrogate pair',
      login('{"username":"a","password":"\\ud800"}'),
      400,
      /password.*not text/,
    ],
    ['a prototype', login('{"__proto__":{"isAdmin":true}}'), 400, /JSON/],
    ['deep nesting', login('['.repeat(100_000) + ']'.repeat(100_000)), 400, /expected object/],
    ['too many bytes', login(`"${'x'.repeat(300_000)}"`), 413, /256 kB/],
    ['another media type', login('<a/>', { 'content-type': 'application/xml' }), 415, /Media Type/],
    ['a wrong CSRF token', login('{}', { 'x-csrf-token': 'guess' }), 403, /X-CSRF-Token/],
    ['a broken address', ['/api/v1/chat/react/%E0%A4%A'], 400, /not a valid url/],
    ['an unknown call', ['/api/v1/nothing'], 404, /not found/],
  ])(
    'with %s is refused with its cause, and the site goes on',
    async (_what, request, status, cause) => {
      const answer = await guest.fetch(...request);
      expect([answer.status, await answer.json()]).toMatchObject([
        status,
        { status: 0, error: expect.stringMatching(cause) },
      ]);
      expect((await guest.fetch('/readyz')).status).toBe(200);
    },
  );

  test("with another browser's CSRF token is refused", async () => {
    const { csrf } = await (await site.guest()).call(shellRoutes.siteConfig, { query: {} });
    expect((await guest.fetch(...login('{}', { 'x-csrf-token': csrf }))).status).toBe(403);
  });
});

describe('the route table', () => {
  test('is served and described in OpenAPI, row for row', async () => {
    const { paths } = await (await guest.fetch(`${API_PREFIX}/openapi.json`)).json();
    const described = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    const { routes } = await readCatalogue();
    const declared = routes
      .filter(({ path }) => !path.startsWith('/demo'))
      .map(
        ({ method, path }) =>
          `${method} ${API_PREFIX}${path.replace(/:(\w+)/g, '{$1}').replace('*', '{*}')}`,
      );
    expect(described.sort()).toEqual(declared.sort());
  });
});

test('production has no tester controls, studio or demo accounts', async () => {
  for (const route of Object.values(demoRoutes)) {
    expect((await guest.fetch(pathOf(route), { method: route.method })).status).toBe(404);
  }
  expect((await guest.fetch('/statecharts/')).status).toBe(404);
  expect(await guest.call(shellRoutes.siteConfig, { query: {} })).toMatchObject({
    demo: null,
    isUsingDevDb: false,
    missingParts: [],
  });
});

test('an admin is told what is off, and how to turn it on', async () => {
  const admin = await site.member({ roles: ['ADMIN'] });
  const { missingParts } = await admin.call(shellRoutes.siteConfig, { query: {} });
  expect(missingParts).toContainEqual(
    expect.objectContaining({
      part: 'mail',
      remedy: expect.stringContaining('FOOTLIGHT_SMTP_URL'),
    }),
  );
});

test('answers carry the adult label, a strict policy and HttpOnly cookies', async () => {
  const { headers } = await fetch(site.url + pathOf(shellRoutes.siteConfig));
  expect(headers.get('rating')).toBe('RTA-5042-1996-1400-1577-RTA');
  expect(headers.get('content-security-policy')).toContain("default-src 'self';");
  expect(headers.get('set-cookie')).toMatch(/HttpOnly.*SameSite=Lax/);
});

test('metrics need the token or an admin', async () => {
  const read = (client, authorization = '') =>
    client.fetch('/metrics', { headers: { authorization } });
  expect((await read(guest, 'Bearer guess')).status).toBe(403);
  expect((await read(await site.member({ roles: ['ADMIN'] }))).status).toBe(200);
  expect(await (await read(guest, `Bearer ${METRICS_TOKEN}`)).text()).toContain(
    'footlight_http_request_seconds',
  );
});

test('an offline picture is guarded like a thumbnail, and served by range', async () => {
  const { user } = await site.model();
  const key = profileFileKey(user.id, 'offline.webp');
  await site.platform.files.put(key, Buffer.from('0123456789'));
  const member = await site.member();
  expect((await member.fetch(fileUrl(key))).status).toBe(404);

  await site.platform.db.transaction((tx) =>
    site.account.updateUser(tx, user.id, { offline_picture_file: key }),
  );
  expect((await guest.fetch(fileUrl(key))).status).toBe(403);
  const part = await member.fetch(fileUrl(key), { headers: { range: 'bytes=2-4' } });
  expect([part.status, await part.text()]).toEqual([206, '234']);
});

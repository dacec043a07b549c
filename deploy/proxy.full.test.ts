import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { CSRF_HEADER, pathOf } from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { makeCertificate } from '#server/testing/certificate.ts';
import { startNginx } from '#server/testing/nginx.ts';
import { startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';

test('behind the documented proxy with TLS, a throttled client cannot pose as another', async () => {
  const [port, proxyPort, certificate] = [
    await getPort(),
    await getPort(),
    await makeCertificate(),
  ];
  const url = `https://127.0.0.1:${proxyPort}`;
  const env = {
    FOOTLIGHT_URL: url,
    FOOTLIGHT_TRUSTED_PROXIES: '127.0.0.1',
    FOOTLIGHT_RATE_LOGIN: '2/900',
  };
  const site = await startTestSite({ port, env });
  onTestFinished(site.stop);
  onTestFinished(await startNginx(proxyPort, port, certificate));
  const { username } = (await site.member()).user;
  const ca = readFileSync(certificate.cert);

  async function send(localAddress, route, headers, body) {
    const options = { method: route.method, ca, localAddress, headers };
    const call = request(url + pathOf(route, {}), options).end(JSON.stringify(body));
    const [response] = await once(call, 'response');
    return { cookies: response.headers['set-cookie'] ?? [], body: await json(response) };
  }
  async function logIn(from, password, extra = {}) {
    const { cookies, body } = await send(from, shellRoutes.siteConfig);
    const headers = {
      cookie: cookies.map((line) => line.split(';')[0]).join('; '),
      [CSRF_HEADER]: body.csrf,
      'content-type': 'application/json',
      ...extra,
    };
    return send(from, accountRoutes.login, headers, { username, password });
  }

  const [first, second] = ['127.0.0.2', '127.0.0.3'];
  await expect.poll(() => send(first, shellRoutes.siteConfig)).toBeDefined();
  for (let tries = 0; tries < 2; tries++) await logIn(first, 'a wrong guess');
  const posing = await logIn(first, TEST_PASSWORD, { 'x-forwarded-for': '198.51.100.7' });
  expect(posing.body.errorType).toBe('too_many_requests');

  const welcome = await logIn(second, TEST_PASSWORD);
  expect(welcome.body.user.username).toBe(username);
  expect(welcome.cookies).toContainEqual(expect.stringMatching(/; Secure/));
});

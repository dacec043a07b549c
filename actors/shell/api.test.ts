import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { startTestSite } from '#server/testing/site.ts';
import { createApi } from './api.ts';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

async function serve(handler: Handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const call = (api, options = {}) =>
  api(accountRoutes.forgotPassword, { body: { email: 'ada@example.com' }, ...options });

describe('a call that fails', () => {
  it('says "Network Error" when the connection breaks', async () => {
    const api = createApi(await serve((request) => request.socket.destroy()));
    await expect(call(api)).rejects.toMatchObject({ kind: 'network', message: 'Network Error' });
  });

  it('says "Request aborted" when the caller gives up', async () => {
    const caller = new AbortController();
    const api = createApi(await serve(() => caller.abort()));
    await expect(call(api, { signal: caller.signal })).rejects.toThrow('Request aborted');
  });

  it.each<[string, Handler]>([
    ['never starts', () => {}],
    ['never ends', (_, response) => response.write('{')],
  ])('names the time limit when the answer %s', async (_, handler) => {
    const api = createApi(await serve(handler), 50);
    await expect(call(api)).rejects.toThrow('timeout of 50ms exceeded');
  });

  it('names the status of an answer that is not one of ours', async () => {
    const api = createApi(await serve((_, response) => response.writeHead(502).end('<h1>Proxy')));
    await expect(call(api)).rejects.toThrow('Request failed with status code 502');
  });

  it('does not take a stranger’s page for a success', async () => {
    const api = createApi(await serve((_, response) => response.end('<h1>Hotel Wi-Fi')));
    await expect(call(api)).rejects.toMatchObject({ kind: 'unreadable' });
  });

  it('throws the server’s refusal with its field', async () => {
    const refusal = shellRefusals.invalid_request({ reason: 'No.', field: 'email' });
    const api = createApi(
      await serve((_, response) => response.writeHead(400).end(JSON.stringify(refusal))),
    );
    await expect(call(api)).rejects.toMatchObject({
      code: 'invalid_request',
      message: 'No.',
      details: { field: 'email' },
    });
  });
});

describe('the CSRF token', () => {
  let config;
  let site;
  beforeAll(async () => {
    site = await startTestSite();
    config = await createApi(site.url)(shellRoutes.siteConfig, { query: {} });
  });
  afterAll(() => site.stop());

  /** Gives a new token with each configuration, and accepts those that `accepts` does. */
  async function serveTokens(accepts: (token: string) => boolean) {
    const posts = [];
    let issued = 0;
    const url = await serve(async (request, response) => {
      if (request.method === 'GET')
        return response.end(JSON.stringify({ ...config, csrf: `token${++issued}` }));
      const { 'x-csrf-token': token, 'idempotency-key': key } = request.headers;
      posts.push({ path: request.url, token, key, body: await text(request) });
      return accepts(token)
        ? response.end('{"status":1}')
        : response.writeHead(403).end(JSON.stringify(shellRefusals.csrf_failed()));
    });
    const api = createApi(url);
    await api(shellRoutes.siteConfig, { query: {} });
    return { api, posts };
  }

  it('goes with every call, as do the cookies', async () => {
    const { api, posts } = await serveTokens(() => true);
    const fetched = vi.spyOn(globalThis, 'fetch');
    onTestFinished(() => fetched.mockRestore());
    await call(api);
    expect(posts).toEqual([
      {
        path: '/api/v1/auth/forgot-password',
        token: 'token1',
        body: '{"email":"ada@example.com"}',
      },
    ]);
    expect(fetched.mock.calls[0][1].credentials).toBe('include');
  });

  it('is renewed when it is stale, and the call keeps its idempotency key', async () => {
    const { api, posts } = await serveTokens((token) => token === 'token2');
    await call(api, { idempotencyKey: 'k' });
    expect(posts).toMatchObject([
      { token: 'token1', key: 'k' },
      { token: 'token2', key: 'k' },
    ]);
  });

  it('is renewed only once for a call', async () => {
    const { api, posts } = await serveTokens(() => false);
    await expect(call(api)).rejects.toMatchObject({ code: 'csrf_failed' });
    expect(posts).toHaveLength(2);
  });
});

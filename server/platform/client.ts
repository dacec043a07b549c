import { accountRoutes } from '#protocol/account/routes.ts';
import type { Identity } from '#protocol/account/user.ts';
import { Refusal, refusalBody } from '#protocol/refusal.ts';
import {
  CSRF_HEADER,
  IDEMPOTENCY_HEADER,
  pathOf,
  type RequestOf,
  type ResponseOf,
  type Route,
} from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';

/** Talks to a site over real HTTP as one browser would, keeping its cookies and CSRF token. */
export interface SiteClient {
  /** Resolves with the answer, or throws the Refusal. */
  call: <R extends Route>(
    route: R,
    request: RequestOf<R> & { idempotencyKey?: string },
  ) => Promise<ResponseOf<R>>;
  /** Any request, with cookies and the CSRF token added. `path` may be a whole address. */
  fetch: (path: string, init?: RequestInit) => Promise<Response>;
  logIn: (username: string, password: string) => Promise<Identity>;
  identity: () => Promise<Identity>;
  cookies: Map<string, string>;
}

export async function connectClient(siteUrl: string): Promise<SiteClient> {
  const cookies = new Map<string, string>();
  let csrf = '';

  const send: SiteClient['fetch'] = async (path, init = {}) => {
    const headers = new Headers(init.headers);
    headers.set('cookie', [...cookies].map((pair) => pair.join('=')).join('; '));
    if (!headers.has(CSRF_HEADER)) headers.set(CSRF_HEADER, csrf);
    if (init.body && !headers.has('content-type')) headers.set('content-type', 'application/json');
    const response = await fetch(new URL(path, siteUrl), { ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      const [, name = '', value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return response;
  };

  const call = (async (
    route: Route,
    request: { params?: unknown; body?: unknown; idempotencyKey?: string },
  ) => {
    const response = await send(pathOf(route, request), {
      method: route.method,
      body: JSON.stringify(request.body),
      headers: request.idempotencyKey ? { [IDEMPOTENCY_HEADER]: request.idempotencyKey } : {},
    });
    if (!response.ok) {
      const { errorType, error, status, ...details } = refusalBody.parse(await response.json());
      throw new Refusal(errorType, response.status, error, details);
    }
    return typeof route.response === 'string'
      ? response.text()
      : route.response.parse(await response.json());
  }) as SiteClient['call'];

  ({ csrf } = await call(shellRoutes.siteConfig, { query: {} }));
  return {
    call,
    cookies,
    fetch: send,
    logIn: (username, password) => call(accountRoutes.login, { body: { username, password } }),
    identity: () => call(accountRoutes.current, {}),
  };
}

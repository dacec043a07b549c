import escapeHtml from 'escape-html';
import { isReservedName, usernameFault } from '#protocol/account/rules.ts';
import type { AffiliateParts } from './parts.ts';

const ENTRANCE = '/enter.php';
const FRAME_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; frame-ancestors *";

const queryOf = (url: string): URLSearchParams => new URLSearchParams(url.split('?')[1]);

/** Only ever a path of this site. */
function destinationOf(query: URLSearchParams): string {
  const model = query.get('model') ?? '';
  if (!usernameFault(model)) return `/${model}`;
  return query.get('type') === 'register' ? '/register' : '/';
}

/** Where a framed address leads, if it is one that affiliates link to. */
function entranceFor(url: string): string | undefined {
  const [, name] = /^\/(enter\.php|[\w-]*)\/?(?:\?|$)/.exec(url) ?? [];
  const query = queryOf(url);
  if (name === undefined || (isReservedName(name) && !query.has('id'))) return undefined;
  if (name === 'register') query.set('type', name);
  else if (!usernameFault(name)) query.set('model', name);
  for (const part of ['id', 'type', 'model']) query.set(part, query.get(part) ?? '');
  return `${ENTRANCE}?${query.toString()}`;
}

const breakOutPage = (href: string, siteName: string): string => `<!doctype html>
<meta charset="utf-8" />
<title>${escapeHtml(siteName)}</title>
<style>
  a { position: fixed; inset: 0; display: grid; place-items: center; text-decoration: none;
    font: 700 1.5rem system-ui, sans-serif; background: #211a33; color: #ffd073; }
</style>
<a href="${escapeHtml(href)}" target="_top">${escapeHtml(siteName)} →</a>
<script src="/break-out.js"></script>`;

/** The address that affiliates' older links use, and the way out of another site's frame. */
export function serveEntrance({ http, platform }: AffiliateParts): void {
  http.get(ENTRANCE, { schema: { hide: true } }, (request, reply) => {
    const query = queryOf(request.url);
    const kept = [...query].filter(([name, value]) => value !== '' && name !== 'model');
    const search = new URLSearchParams(kept).toString();
    return reply.redirect(destinationOf(query) + (search && `?${search}`));
  });

  // The site itself is never drawn in a stranger's frame, where its buttons could be disguised.
  http.addHook('onRequest', (request, reply, done) => {
    const { 'sec-fetch-dest': dest = '', 'sec-fetch-site': site } = request.headers;
    const isFramed = request.method === 'GET' && /^i?frame$/.test(dest) && site === 'cross-site';
    const href = isFramed && entranceFor(request.url);
    if (!href) return done();
    reply.raw.removeHeader('x-frame-options');
    void reply
      .headers({ 'content-security-policy': FRAME_POLICY, 'cache-control': 'no-store' })
      .type('text/html; charset=utf-8')
      .send(breakOutPage(href, platform.config.siteName));
  });
}

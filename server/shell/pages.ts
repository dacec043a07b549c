import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { CLIENT_FOLDER } from '#server/platform/build.ts';
import type { Shell, ShellParts } from './index.ts';
import { brandedFacts, createDescriber, type Describer } from './page-facts.ts';
import { writePage } from './page-html.ts';

/** Addresses that never lead to a page: calls, files and, outside the demo, the studio. */
const NOT_A_PAGE = /^\/(api|assets|statecharts)(\/|$)|^(?!(\/\w+)?\/search\/).*\.\w+$/;

interface PageOptions {
  describers: Describer[];
  configAt: Shell['configAt'];
  socialImageUrl: string | undefined;
}

/** Serves the built client, and its one page at every address that the client may route. */
export async function servePages(
  parts: ShellParts,
  { describers, configAt, socialImageUrl }: PageOptions,
): Promise<void> {
  const { http, platform } = parts;
  const describe = createDescriber(parts, describers);
  const pagePath = join(CLIENT_FOLDER, 'index.html');
  const page = existsSync(pagePath) ? readFileSync(pagePath, 'utf8') : undefined;

  if (page) {
    await http.register(fastifyStatic, {
      root: CLIENT_FOLDER,
      index: false,
      wildcard: false,
      globIgnore: ['**/*.br', '**/*.gz', 'index.html*'],
      preCompressed: true,
      cacheControl: false,
      setHeaders(reply, path) {
        // Vite names each asset after its content.
        const isNamedByContent = path.startsWith(join(CLIENT_FOLDER, 'assets'));
        reply.header(
          'cache-control',
          isNamedByContent ? 'public, max-age=31536000, immutable' : 'no-cache',
        );
      },
    });
  }

  http.setNotFoundHandler(async (request, reply) => {
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    if (!isRead || NOT_A_PAGE.test(request.url.split('?', 1)[0] ?? ''))
      throw shellRefusals.not_found();
    if (!page)
      throw shellRefusals.unavailable({ reason: 'The client is not built. Run: npm run build' });
    const { host } = request.headers;
    const config = configAt(host);
    const url = config.site.is_whitelabel ? platform.originFor(host) : platform.url;
    const facts = brandedFacts(await describe(request, reply), request.url, config.site);
    // Which rooms a page names depends on who asks, and from where.
    reply.header('cache-control', 'private, no-cache');
    if (facts.redirect) return reply.redirect(facts.redirect, facts.status);
    return reply
      .code(facts.status ?? 200)
      .type('text/html; charset=utf-8')
      .send(writePage(page, facts, { config, url, socialImageUrl }));
  });
}

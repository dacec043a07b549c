import type { FastifyInstance } from 'fastify';
import type { SiteConfig } from '#protocol/shell/routes.ts';

const BACKDROP = '#211a33';

const icon = (size: number, purpose: 'any' | 'maskable'): object => ({
  src: `/icons/${purpose}-${size}.png`,
  sizes: `${size}x${size}`,
  type: 'image/png',
  purpose,
});

/** Lets a phone install the site under the name and icon that it has on this domain. */
export function serveManifest(
  http: FastifyInstance,
  configAt: (host: string | undefined) => Pick<SiteConfig, 'site' | 'theme'>,
): void {
  http.get('/manifest.webmanifest', { schema: { hide: true } }, (request, reply) => {
    const { site, theme } = configAt(request.headers.host);
    const name = site.display_name;
    return reply
      .type('application/manifest+json')
      .header('cache-control', 'no-cache')
      .send({
        ...{ id: '/', start_url: '/', scope: '/', display: 'standalone' },
        ...{ name, short_name: name, background_color: BACKDROP, theme_color: BACKDROP },
        icons: theme?.favicon_url
          ? [{ ...icon(192, 'any'), src: theme.favicon_url }]
          : [icon(192, 'any'), icon(512, 'any'), icon(512, 'maskable')],
      });
  });
}

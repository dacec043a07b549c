import type { FastifyInstance } from 'fastify';

const BACKDROP = '#211a33';

const icon = (size: number, purpose: 'any' | 'maskable'): object => ({
  src: `/icons/${purpose}-${size}.png`,
  sizes: `${size}x${size}`,
  type: 'image/png',
  purpose,
});

/** Lets a phone install the site under the name that it has on this domain. */
export function serveManifest(
  http: FastifyInstance,
  nameAt: (host: string | undefined) => string,
): void {
  http.get('/manifest.webmanifest', { schema: { hide: true } }, (request, reply) => {
    const name = nameAt(request.headers.host);
    return reply
      .type('application/manifest+json')
      .header('cache-control', 'no-cache')
      .send({
        ...{ id: '/', start_url: '/', scope: '/', display: 'standalone' },
        ...{ name, short_name: name, background_color: BACKDROP, theme_color: BACKDROP },
        icons: [icon(192, 'any'), icon(512, 'any'), icon(512, 'maskable')],
      });
  });
}

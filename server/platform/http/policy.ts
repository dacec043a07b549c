import type { FastifyInstance } from 'fastify';

type Directive = 'script-src' | 'connect-src' | 'img-src' | 'frame-src';

function widened(policy: string, directive: string, origin: string): string {
  const rules = policy.split(';');
  const at = rules.findIndex((rule) => rule.startsWith(`${directive} `));
  if (at < 0) return `${policy};${directive} 'self' ${origin}`;
  return rules.with(at, `${rules[at]} ${origin}`).join(';');
}

/**
 * Lets pages reach the hosts of a provider that the operator has opted into. On a host that
 * serves much else, allow only each address's `folder`.
 */
export function allowInPages(
  http: FastifyInstance,
  urls: Partial<Record<Directive, string>>,
  scope: 'origin' | 'folder' = 'origin',
): void {
  http.addHook('onSend', (_request, reply, payload, done) => {
    if (String(reply.getHeader('content-type')).startsWith('text/html')) {
      const policy = Object.entries(urls).reduce(
        (sofar, [directive, url]) =>
          widened(sofar, directive, scope === 'folder' ? url : new URL(url).origin),
        String(reply.getHeader('content-security-policy')),
      );
      reply.header('content-security-policy', policy);
    }
    done(null, payload);
  });
}

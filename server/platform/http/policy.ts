import type { FastifyInstance } from 'fastify';

type Directive = 'script-src' | 'connect-src' | 'img-src';

function widened(policy: string, directive: string, origin: string): string {
  const rules = policy.split(';');
  const at = rules.findIndex((rule) => rule.startsWith(`${directive} `));
  if (at < 0) return `${policy};${directive} 'self' ${origin}`;
  return rules.with(at, `${rules[at]} ${origin}`).join(';');
}

/** Lets pages reach the hosts of a provider that the operator has opted into. */
export function allowInPages(
  http: FastifyInstance,
  urls: Partial<Record<Directive, string>>,
): void {
  http.addHook('onSend', (_request, reply, payload, done) => {
    if (String(reply.getHeader('content-type')).startsWith('text/html')) {
      const policy = Object.entries(urls).reduce(
        (sofar, [directive, url]) => widened(sofar, directive, new URL(url).origin),
        String(reply.getHeader('content-security-policy')),
      );
      reply.header('content-security-policy', policy);
    }
    done(null, payload);
  });
}

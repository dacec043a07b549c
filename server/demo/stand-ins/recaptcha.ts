import { randomUUID } from 'node:crypto';
import type { FastifyInstance } from 'fastify';

export const CAPTCHA_ANSWERS = ['human', 'robot', 'down'];
export const CAPTCHA_KEYS = { site: 'stand-in', secret: 'stand-in secret' };

const scriptFor = (origin: string): string => `window.grecaptcha = {
  ready: (run) => run(),
  execute: (key, { action }) =>
    fetch('${origin}/recaptcha/token?' + new URLSearchParams({ key, action })).then((answer) => answer.text()),
};`;

/** reCAPTCHA v3. A token is good for one check, and names the page's host and the action. */
export function serveCaptcha(http: FastifyInstance, answer: () => string): void {
  const tokens = new Map<string, { hostname?: string; action?: string }>();

  http.get('/recaptcha/api.js', (_request, reply) =>
    reply.type('text/javascript').send(scriptFor(http.listeningOrigin)),
  );

  http.get<{ Querystring: { key?: string; action?: string } }>(
    '/recaptcha/token',
    ({ query, headers }, reply) => {
      const token = randomUUID();
      if (query.key === CAPTCHA_KEYS.site)
        tokens.set(token, {
          hostname: URL.parse(headers.origin ?? '')?.hostname,
          action: query.action,
        });
      return reply.header('access-control-allow-origin', '*').send(token);
    },
  );

  http.post<{ Body: { secret?: string; response?: string } }>(
    '/recaptcha/api/siteverify',
    ({ body: { secret, response = '' } }) => {
      if (secret !== CAPTCHA_KEYS.secret)
        return { success: false, 'error-codes': ['invalid-input-secret'] };
      const issued = tokens.get(response);
      tokens.delete(response);
      if (!issued) return { success: false, 'error-codes': ['timeout-or-duplicate'] };
      return { success: true, ...issued, score: answer() === 'human' ? 0.9 : 0.1 };
    },
  );
}

import type { FastifyInstance } from 'fastify';
import * as z from 'zod/mini';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export const toySettings = defineSettings({
  lovense: {
    env: 'FOOTLIGHT_LOVENSE_URL',
    about:
      'Lets models’ browsers reach Lovense Remote. On their own computer it is https://127-0-0-1.lovense.club:30010.',
    schema: z.optional(kinds.url),
  },
  buttplug: {
    env: 'FOOTLIGHT_INTIFACE_URL',
    about:
      'Lets models’ browsers reach Intiface Central. On their own computer it is ws://127.0.0.1:12345.',
    schema: z.optional(z.url({ protocol: /^wss?$/, error: 'expected a ws or wss address' })),
  },
});

/** Lovense's app on a phone has a name of its own under this one, and any port. */
const LOVENSE_HOSTS = 'https://*.lovense.club:*';

/** Pages may reach the drivers that the operator has turned on, and no others. */
export function allowDrivers(http: FastifyInstance, addresses: (string | undefined)[]): void {
  const sources = addresses
    .flatMap((address) => (address ? new URL(address) : []))
    .map(({ hostname, origin }) => (hostname.endsWith('.lovense.club') ? LOVENSE_HOSTS : origin));
  if (sources.length === 0) return;
  http.addHook('onSend', (_request, reply, payload, done) => {
    const policy = reply.getHeader('content-security-policy');
    if (policy && String(reply.getHeader('content-type')).startsWith('text/html')) {
      const wider = String(policy).replace("connect-src 'self'", `$& ${sources.join(' ')}`);
      reply.header('content-security-policy', wider);
    }
    done(null, payload);
  });
}

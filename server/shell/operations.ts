import { sql } from 'kysely';
import { collectDefaultMetrics, Histogram } from 'prom-client';
import { API_PREFIX } from '#protocol/route.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { isAdmin } from '#server/account/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import type { ShellParts } from './index.ts';

/** The addresses that monitors and other programs use. */
export function serveOperations({ platform, http, account, stream }: ShellParts): void {
  const { db, metrics, config } = platform;
  const unlisted = { schema: { hide: true } };

  collectDefaultMetrics({ register: metrics });
  const durations = new Histogram({
    name: 'footlight_http_request_seconds',
    help: 'Time to answer, by route and status.',
    labelNames: ['method', 'route', 'status'],
    registers: [metrics],
  });
  http.addHook('onResponse', ({ method, routeOptions }, reply, done) => {
    durations.observe(
      { method, route: routeOptions.url ?? 'page', status: reply.statusCode },
      reply.elapsedTime / 1000,
    );
    done();
  });

  http.get('/healthz', unlisted, () => ({ status: 1 }));

  http.get('/readyz', unlisted, async () => {
    if (stream.isDraining()) throw shellRefusals.unavailable({ reason: 'This node is draining.' });
    await sql`select 1`.execute(db.root).catch(() => {
      throw shellRefusals.unavailable({ reason: 'The database does not answer.' });
    });
    return { status: 1 };
  });

  http.get('/metrics', unlisted, async (request, reply) => {
    const hasToken =
      config.metricsToken !== undefined &&
      secretsMatch(request.headers.authorization ?? '', `Bearer ${config.metricsToken}`);
    if (!hasToken && !isAdmin((await account.visitors.ofRequest(request, reply)).user)) {
      throw shellRefusals.forbidden({ who: 'admins and holders of the metrics token' });
    }
    return reply.type(metrics.contentType).send(await metrics.metrics());
  });

  http.get(`${API_PREFIX}/openapi.json`, unlisted, () => http.swagger());
}

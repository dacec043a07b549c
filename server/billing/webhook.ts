import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Counter } from 'prom-client';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { webhookRoutes } from '#protocol/billing/shop-routes.ts';
import { API_PREFIX } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import type { Notice } from './biller.ts';
import type { Btcpay } from './btcpay.ts';
import type { Ccbill } from './ccbill.ts';
import type { Epoch } from './epoch.ts';
import type { Hear } from './notices.ts';
import { billerNamed, SWEEP_PAGE, type Parts } from './parts.ts';

export interface Adapters {
  ccbill: Ccbill | undefined;
  epoch: Epoch | undefined;
  btcpay: Btcpay | undefined;
}

/** Keeps the bytes that one route's signature covers, as they pass to the parser. */
function keepBodies(http: FastifyInstance, path: string): (request: FastifyRequest) => Buffer {
  const bodies = new WeakMap<FastifyRequest, Buffer[]>();
  http.addHook('onRoute', (route) => {
    if (route.url !== API_PREFIX + path) return;
    route.preParsing = (request, _reply, payload, done) => {
      const chunks: Buffer[] = [];
      bodies.set(request, chunks);
      const copy = new Transform({
        transform(chunk: Buffer, _encoding, pass) {
          chunks.push(chunk);
          pass(null, chunk);
        },
      });
      done(null, payload.pipe(copy));
    };
  });
  return (request) => Buffer.concat(bodies.get(request) ?? []);
}

const NEED_A_PERSON = ['mismatched', 'unknown_order', 'unhandled'];

export function serveWebhooks(parts: Parts, { ccbill, epoch, btcpay }: Adapters, hear: Hear): void {
  const { platform, http, account } = parts;
  const { db, log, metrics, jobs, clock } = platform;
  const heard = new Counter({
    name: 'footlight_biller_notices_total',
    help: "Billers' notices, by what became of them.",
    labelNames: ['outcome'],
    registers: [metrics],
  });
  // An alert sees no increase in a series that first appears at 1.
  for (const outcome of ['refused', ...NEED_A_PERSON]) heard.inc({ outcome }, 0);

  async function take(read: () => Notice | undefined | Promise<Notice | undefined>): Promise<void> {
    try {
      const notice = await read();
      if (!notice) return;
      const outcome = await db.transaction((tx) => hear(tx, notice));
      heard.inc({ outcome });
      if (NEED_A_PERSON.includes(outcome)) {
        const { biller, event, reference, orderId } = notice;
        log.warn(
          { biller, event, reference, orderId, outcome },
          "a biller's notice needs a person",
        );
      }
    } catch (error) {
      // It may be a real payment and a wrong setting of ours.
      if (billingRefusals.notice_refused.is(error)) {
        heard.inc({ outcome: 'refused' });
        log.warn(error.details, "refused a biller's notice");
      }
      throw error;
    }
  }

  function setUp<Adapter>(adapter: Adapter | undefined): Adapter {
    if (!adapter) throw shellRefusals.not_found();
    return adapter;
  }

  account.router.handle(billingRoutes.ccbillWebhook, async ({ params, query, body, request }) => {
    await take(() =>
      setUp(ccbill).readNotice({ ...params, ip: request.ip, fields: { ...body, ...query } }),
    );
    return OK;
  });

  account.router.handle(webhookRoutes.epoch, async ({ params, body, request }) => {
    await take(() => setUp(epoch).readNotice({ ...params, ip: request.ip, fields: body }));
    return 'OK';
  });

  const bodyOf = keepBodies(http, webhookRoutes.btcpay.path);
  account.router.handle(webhookRoutes.btcpay, async ({ body, request }) => {
    const signature = String(request.headers['btcpay-sig']);
    await take(() => setUp(btcpay).readNotice({ signature, body: bodyOf(request), fields: body }));
    return OK;
  });

  // BTCPay Server gives up on a webhook after an hour.
  jobs.every(10 * MINUTE, 'open invoices', async (stopping) => {
    const open = await db.root
      .selectFrom('orders')
      .select(['biller', 'checkout_reference'])
      .where('checkout_reference', 'is not', null)
      .where('created_at', '>', clock.date(-DAY))
      .where('status', 'in', ['pending', 'expired'])
      .orderBy('created_at', 'desc')
      .limit(SWEEP_PAGE)
      .execute();
    for (const { biller, checkout_reference } of open) {
      if (stopping.aborted) return;
      await take(() => billerNamed(parts, biller)?.poll?.(checkout_reference ?? '')).catch(
        (error: Error) =>
          log.warn({ biller, reason: error.message }, 'an invoice could not be read'),
      );
    }
  });
}

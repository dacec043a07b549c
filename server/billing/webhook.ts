import type { FastifyInstance } from 'fastify';
import { Counter } from 'prom-client';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import { API_PREFIX } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Router } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Notice } from './biller.ts';
import type { Ccbill, Webhook } from './ccbill.ts';
import type { Orders } from './orders.ts';

/** CCBill's guide spells the form's media type the second way. */
const FORM_TYPES = ['application/x-www-form-urlencoded', 'application/x-www-form-encoded'];

/** Only the webhook takes forms. Any other site's page can post one, so other calls stay JSON. */
function acceptForms(http: FastifyInstance): void {
  http.addContentTypeParser(FORM_TYPES, { parseAs: 'string' }, (request, text: string, done) => {
    if (request.routeOptions.url === API_PREFIX + billingRoutes.ccbillWebhook.path) {
      done(null, Object.fromEntries(new URLSearchParams(text)));
    } else {
      done(new Refusal('invalid_request', 415, 'Send JSON, with Content-Type: application/json.'));
    }
  });
}

export function serveWebhook(
  { db, log, metrics }: Platform,
  http: FastifyInstance,
  router: Router,
  orders: Orders,
  ccbill: Ccbill | undefined,
): void {
  const heard = new Counter({
    name: 'footlight_biller_notices_total',
    help: "Billers' notices, by what became of them.",
    labelNames: ['outcome'],
    registers: [metrics],
  });

  function read(webhook: Webhook): Notice {
    if (!ccbill) throw shellRefusals.not_found();
    try {
      return ccbill.readNotice(webhook);
    } catch (error) {
      // It knew the secret address, so it may be a real payment and a wrong setting of ours.
      if (billingRefusals.notice_refused.is(error)) {
        heard.inc({ outcome: 'refused' });
        log.warn(error.details, 'refused a CCBill notice');
      }
      throw error;
    }
  }

  acceptForms(http);
  router.handle(billingRoutes.ccbillWebhook, async ({ params, query, body, request }) => {
    const notice = read({ secret: params.secret, ip: request.ip, fields: { ...body, ...query } });
    const outcome = await db.transaction((tx) => orders.hear(tx, notice));
    heard.inc({ outcome });
    if (outcome === 'mismatched' || outcome === 'unknown_order' || outcome === 'unhandled') {
      log.warn({ ...notice, outcome }, 'a CCBill notice needs a person: see biller_notices');
    }
    return OK;
  });
}

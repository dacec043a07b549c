import getPort from 'get-port';
import { billingRoutes, type PaymentMethod, type Product } from '#protocol/billing/routes.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import type { RequestOf } from '#protocol/route.ts';
import { startBtcpayStandIn } from '../demo/stand-ins/btcpay.ts';
import { startCcbillStandIn } from '../demo/stand-ins/ccbill.ts';
import { startEpochStandIn } from '../demo/stand-ins/epoch.ts';
import type { SiteClient } from '../platform/client.ts';
import { startTestSite, type TestSite, type TestSiteOptions } from './site.ts';

export const redirectOf = async (url: string, init?: RequestInit): Promise<string> =>
  (await fetch(url, { ...init, redirect: 'manual' })).headers.get('location') ?? '';

/** Presses a button on a stand-in's page, and gives the address that the buyer returns to. */
export const press = (form: string, choice: string, card = '1111'): Promise<string> =>
  redirectOf(form, { method: 'POST', body: new URLSearchParams({ choice, card }) });

export async function productOf(
  member: SiteClient,
  id = '1_100',
  { method = 'credit', ...body }: { method?: PaymentMethod; biller_pref?: string } = {},
): Promise<Product> {
  const { products } = await member.call(billingRoutes.products, { body });
  const product = products[method].find(({ internal_id }) => internal_id === id);
  if (!product) throw new Error(`${id} is not on sale.`);
  return product;
}

/** Pays on the biller's page. */
export async function buy(...choice: Parameters<typeof productOf>): Promise<Product> {
  const product = await productOf(...choice);
  await press(await redirectOf(product.biller_link), 'approve');
  return product;
}

export const oneClick = (
  member: SiteClient,
  { biller_link }: Product,
  body: RequestOf<typeof shopRoutes.oneClick>['body'] = {},
): Promise<unknown> =>
  member.call(shopRoutes.oneClick, {
    params: { ticket: biller_link.split('/').at(-1) ?? '' },
    body,
  });

/** A site with every biller, each pointed at its stand-in. */
export async function startTestShop(options: TestSiteOptions = {}) {
  const port = await getPort();
  const siteUrl = `http://127.0.0.1:${port}`;
  const ccbill = await startCcbillStandIn({ siteUrl, now: () => site.platform.clock.now() });
  const epoch = await startEpochStandIn({ siteUrl });
  const btcpay = await startBtcpayStandIn({ siteUrl });
  const env = { ...ccbill.env, ...epoch.env, ...btcpay.env, ...options.env };
  const site: TestSite = await startTestSite({ ...options, port, env });
  return {
    ...{ site, ccbill, epoch, btcpay },
    async stop(): Promise<void> {
      await site.stop();
      await Promise.all([ccbill.close(), epoch.close(), btcpay.close()]);
    },
  };
}

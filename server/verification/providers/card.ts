import * as z from 'zod/mini';
import { OK } from '#protocol/schemas.ts';
import type { WidgetCredential } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { cardSettings, providerConfig } from '../settings.ts';
import { createProviderHttp } from './http.ts';

const MEDIA_TYPE = 'application/vnd.mcn.transaction-service.api.v.2+json';

export interface CardWidget {
  /** What the page must be allowed to load and to call. */
  origins: { script: string; api: string };
  credential: () => Promise<WidgetCredential>;
  /** Throws `card_refused` unless CCBill knows this token as one made for our account. */
  confirm: (paymentTokenId: string) => Promise<void>;
}

export function createCardWidget(platform: Platform): CardWidget | undefined {
  const config = providerConfig(platform, cardSettings, /\.ccbill\.com$/);
  if (!config) return undefined;
  const http = createProviderHttp('The card biller', platform.log);
  const api = new URL(config.url).origin;

  async function bearerFor(id: string, secret: string): Promise<string> {
    const request = {
      method: 'POST',
      headers: { authorization: `Basic ${Buffer.from(`${id}:${secret}`).toString('base64')}` },
      body: new URLSearchParams({ grant_type: 'client_credentials' }),
    };
    const schema = z.object({ access_token: z.string() });
    return (await http.json(`${api}/ccbill-auth/oauth/token`, request, schema)).access_token;
  }

  return {
    origins: { script: new URL(config.widgetUrl).origin, api },

    credential: async () => ({
      ...OK,
      access_token: await bearerFor(config.frontendId, config.frontendSecret),
      application_id: config.frontendId,
      account: config.account,
      subaccount: config.subaccount,
      widget_url: config.widgetUrl,
    }),

    async confirm(paymentTokenId) {
      const bearer = await bearerFor(config.backendId, config.backendSecret);
      const token = await http.json(
        `${api}/payment-tokens/${paymentTokenId}`,
        {
          headers: { authorization: `Bearer ${bearer}`, accept: MEDIA_TYPE },
          refusals: { statuses: [400, 404], refuse: verificationRefusals.card_refused },
        },
        z.object({
          paymentTokenId: z.string(),
          clientAccnum: z.number(),
          clientSubacc: z.number(),
        }),
      );
      const isOurs =
        token.paymentTokenId === paymentTokenId &&
        token.clientAccnum === Number(config.account) &&
        token.clientSubacc === Number(config.subaccount);
      if (!isOurs) throw verificationRefusals.card_refused();
    },
  };
}

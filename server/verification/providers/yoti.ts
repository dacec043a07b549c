import { constants, verify } from 'node:crypto';
import * as z from 'zod/mini';
import { MINIMUM_AGE_YEARS } from '#protocol/account/rules.ts';
import { pathOf } from '#protocol/route.ts';
import { ageRoutes } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { REDIRECT_KEY_MS } from '../redirects.ts';
import { providerConfig, yotiSettings } from '../settings.ts';
import { createProviderHttp } from './http.ts';
import type { AgeProvider } from './provider.ts';

const FAILURES = ['FAIL', 'ERROR', 'CANCELLED'];

export interface Yoti extends AgeProvider {
  /** The session that a notification names. Throws unless Yoti has signed it. */
  sessionOf: (notification: Record<string, unknown>) => string;
}

/** The text that Yoti signs: the fields in the order received, without any spaces. */
export function signedTextOf(notification: Record<string, unknown>): string {
  const { sequence_number, signature, ...fields } = notification;
  return JSON.stringify(fields).replaceAll(' ', '');
}

export function createYoti(platform: Platform): Yoti | undefined {
  const config = providerConfig(platform, yotiSettings, /\.yoti\.com$/);
  if (!config) return undefined;
  const http = createProviderHttp('Yoti', platform.log);
  const sessions = new URL('/api/v1/sessions', config.url).href;
  const headers = {
    authorization: `Bearer ${config.apiKey}`,
    'yoti-sdk-id': config.sdkId,
    'content-type': 'application/json',
  };

  return {
    async start({ id, method, returnUrl }) {
      const threshold = MINIMUM_AGE_YEARS;
      const body = JSON.stringify({
        type: 'OVER',
        ttl: REDIRECT_KEY_MS / 1000,
        reference_id: id,
        notification_url: platform.url + pathOf(ageRoutes.yotiCallback),
        callback: { url: returnUrl, auto: true },
        cancel_url: returnUrl,
        doc_scan: {
          allowed: method === 'yoti_document',
          threshold,
          level: 'PASSIVE',
          authenticity: 'AUTO',
        },
        digital_id: { allowed: method === 'yoti_digital', threshold },
        age_estimation: { allowed: false },
      });
      const session = await http.json(
        sessions,
        { method: 'POST', headers, body },
        z.object({ id: z.string() }),
      );
      const url = new URL(config.url);
      url.search = new URLSearchParams({ sessionId: session.id, sdkId: config.sdkId }).toString();
      return { reference: session.id, url: url.href };
    },

    async resultOf({ id, reference }) {
      const { status, reference_id } = await http.json(
        `${sessions}/${encodeURIComponent(reference)}/result`,
        { headers },
        z.object({ status: z.string(), reference_id: z.nullish(z.string()) }),
      );
      if (status === 'COMPLETE') return reference_id === id ? 'check.passed' : 'check.failed';
      return FAILURES.includes(status) ? 'check.failed' : undefined;
    },

    sessionOf(notification) {
      const { signature, session_key } = notification;
      const key = { key: config.publicKey, padding: constants.RSA_PKCS1_PSS_PADDING };
      const isSigned =
        typeof signature === 'string' &&
        verify(
          'sha256',
          Buffer.from(signedTextOf(notification)),
          key,
          Buffer.from(signature, 'base64'),
        );
      if (!isSigned)
        throw verificationRefusals.callback_refused({ reason: 'its signature is wrong' });
      return String(session_key);
    },
  };
}

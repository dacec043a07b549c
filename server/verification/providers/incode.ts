import * as z from 'zod/mini';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import { incodeSettings, providerConfig } from '../settings.ts';
import { createProviderHttp } from './http.ts';
import type { AgeProvider } from './provider.ts';

/** Incode does not publish its production host, so this only rules out test and local ones. */
const REAL_HOST = /^(?!demo-api\.|.*localhost$).+\.[a-z]{2,}$/;

export interface Incode extends AgeProvider {
  /** The session that a webhook names. It is unsigned, so it is only a prompt to ask. */
  sessionOf: (secret: string, webhook: Record<string, unknown>) => string;
}

export function createIncode(platform: Platform): Incode | undefined {
  const config = providerConfig(platform, incodeSettings, REAL_HOST);
  if (!config) return undefined;
  const http = createProviderHttp('Incode', platform.log);
  const base = config.url.replace(/\/$/, '');
  const headers = {
    'x-api-key': config.apiKey,
    'api-version': '1.0',
    'content-type': 'application/json',
  };

  const read = <Answer>(
    path: string,
    token: string,
    schema: z.ZodMiniType<Answer>,
  ): Promise<Answer> =>
    http.json(base + path, { headers: { ...headers, 'x-incode-hardware-id': token } }, schema);

  return {
    async start({ id, method, returnUrl }) {
      const body = JSON.stringify({
        configurationId: method === 'incode_estimate' ? config.estimateFlow : config.documentFlow,
        externalCustomerId: id,
        redirectionUrl: returnUrl,
      });
      const { token, interviewId } = await http.json(
        `${base}/omni/start`,
        { method: 'POST', headers, body },
        z.object({ token: z.string(), interviewId: z.string() }),
      );
      const { url } = await read(
        '/0/omni/onboarding-url',
        token,
        z.object({ url: z.url({ protocol: /^https?$/ }) }),
      );
      return { reference: interviewId, credential: token, url };
    },

    async resultOf({ reference, credential = '' }) {
      const query = `?id=${encodeURIComponent(reference)}`;
      const { onboardingStatus } = await read(
        `/omni/get/onboarding/status${query}`,
        credential,
        z.object({ onboardingStatus: z.string() }),
      );
      if (onboardingStatus !== 'ONBOARDING_FINISHED') return undefined;
      const { overall } = await read(
        `/omni/get/score${query}`,
        credential,
        z.object({ overall: z.object({ status: z.string() }) }),
      );
      return overall.status === 'OK' ? 'check.passed' : 'check.failed';
    },

    sessionOf(secret, { interviewId }) {
      if (!secretsMatch(secret, config.webhookSecret)) throw shellRefusals.not_found();
      return typeof interviewId === 'string' ? interviewId : '';
    },
  };
}

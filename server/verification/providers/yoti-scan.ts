import { randomUUID, sign } from 'node:crypto';
import * as z from 'zod/mini';
import { pathOf } from '#protocol/route.ts';
import { applicationRoutes } from '#protocol/verification/application-routes.ts';
import type { PictureKind } from '#protocol/verification/fields.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import { providerConfig, yotiScanSettings } from '../settings.ts';
import { createProviderHttp } from './http.ts';

const CHECKS = [
  { type: 'ID_DOCUMENT_AUTHENTICITY', config: { manual_check: 'FALLBACK' } },
  { type: 'ID_DOCUMENT_FACE_MATCH', config: { manual_check: 'FALLBACK' } },
  { type: 'LIVENESS', config: { liveness_type: 'STATIC', max_retries: 3 } },
];

const withMedia = z.object({ media: z.nullish(z.object({ id: z.string() })) });
const session = z.object({
  state: z.string(),
  checks: z.optional(
    z.array(
      z.object({
        type: z.string(),
        report: z.nullish(z.object({ recommendation: z.object({ value: z.string() }) })),
      }),
    ),
  ),
  resources: z.optional(
    z.object({
      id_documents: z.optional(z.array(z.object({ pages: z.optional(z.array(withMedia)) }))),
      liveness_capture: z.optional(z.array(z.object({ image: z.nullish(withMedia) }))),
    }),
  ),
});

/** Yoti's identity verification, which scans a performer's ID and matches it to a live face. */
export interface YotiScan {
  start: (applicationId: number, returnUrl: string) => Promise<{ sessionId: string; url: string }>;
  resultOf: (
    sessionId: string,
  ) => Promise<'pending' | 'failed' | Partial<Record<PictureKind, Buffer>>>;
  /** Throws unless the header holds the token that we gave Yoti for its notifications. */
  authenticate: (authorization: string | undefined) => void;
}

export const requestTextOf = (method: string, path: string, body?: string): string =>
  [method, path, ...(body ? [Buffer.from(body).toString('base64')] : [])].join('&');

export function createYotiScan(platform: Platform): YotiScan | undefined {
  const config = providerConfig(platform, yotiScanSettings, /\.yoti\.com$/);
  if (!config) return undefined;
  const http = createProviderHttp('Yoti', platform.log);
  const base = config.url.replace(/\/$/, '');
  const notificationToken = platform.signer.digest('yoti_notifications', config.sdkId);

  const signed = (method: string, path: string, body?: string): [string, RequestInit] => {
    const query = { sdkId: config.sdkId, nonce: randomUUID(), timestamp: String(Date.now()) };
    const address = `${path}?${new URLSearchParams(query).toString()}`;
    const digest = sign(
      'sha256',
      Buffer.from(requestTextOf(method, address, body)),
      config.privateKey,
    );
    const headers = {
      'x-yoti-auth-digest': digest.toString('base64'),
      'content-type': 'application/json',
    };
    return [base + address, { method, headers, body }];
  };

  return {
    async start(applicationId, returnUrl) {
      const body = JSON.stringify({
        user_tracking_id: String(applicationId),
        requested_checks: CHECKS,
        requested_tasks: [
          { type: 'ID_DOCUMENT_TEXT_DATA_EXTRACTION', config: { manual_check: 'FALLBACK' } },
        ],
        sdk_config: { success_url: returnUrl, error_url: returnUrl },
        notifications: {
          endpoint: platform.url + pathOf(applicationRoutes.scanCallback),
          topics: ['SESSION_COMPLETION'],
          auth_type: 'BEARER',
          auth_token: notificationToken,
        },
      });
      const { session_id, client_session_token } = await http.json(
        ...signed('POST', '/sessions', body),
        z.object({ session_id: z.string(), client_session_token: z.string() }),
      );
      const query = new URLSearchParams({
        sessionID: session_id,
        sessionToken: client_session_token,
      });
      return { sessionId: session_id, url: `${base}/web/index.html?${query.toString()}` };
    },

    async resultOf(sessionId) {
      const path = `/sessions/${encodeURIComponent(sessionId)}`;
      const { state, checks = [], resources } = await http.json(...signed('GET', path), session);
      if (state !== 'COMPLETED') return state === 'EXPIRED' ? 'failed' : 'pending';

      const hasPassed =
        CHECKS.every(({ type }) => checks.some((check) => check.type === type)) &&
        checks.every(({ report }) => report?.recommendation.value === 'APPROVE');
      const [front, back] = resources?.id_documents?.at(-1)?.pages ?? [];
      const face = resources?.liveness_capture?.at(-1)?.image;
      if (!hasPassed || !front?.media || !face?.media) return 'failed';

      const download = ({ id }: { id: string }): Promise<Buffer> =>
        http.bytes(...signed('GET', `${path}/media/${encodeURIComponent(id)}/content`));
      return {
        id_front: await download(front.media),
        id_back: back?.media ? await download(back.media) : undefined,
        selfie: await download(face.media),
      };
    },

    authenticate(authorization = '') {
      if (!secretsMatch(authorization, `Bearer ${notificationToken}`))
        throw verificationRefusals.callback_refused({ reason: 'its token is wrong' });
    },
  };
}

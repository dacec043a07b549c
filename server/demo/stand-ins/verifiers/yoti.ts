import { constants, randomUUID, sign, verify, type KeyPairKeyObjectResult } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { specimens } from '../../art/specimens.ts';
import { refuse, serveChoice, type Stage } from './common.ts';

export const YOTI_SDK_ID = 'stand-in';
export const YOTI_API_KEY = randomUUID();

type ById = { Params: { id: string; media: string } };

interface AgeSession {
  reference_id: string;
  notification_url: string;
  callback: { url: string };
  doc_scan: { allowed: boolean };
  status?: string;
}

/** Yoti's age service. It signs notifications with a key of its own. */
export function serveYotiAge(stage: Stage, { privateKey }: KeyPairKeyObjectResult): void {
  const { http, notify } = stage;
  const sessions = new Map<string, AgeSession>();
  const isOurs = ({ headers }: FastifyRequest): boolean =>
    headers.authorization === `Bearer ${YOTI_API_KEY}` && headers['yoti-sdk-id'] === YOTI_SDK_ID;

  http.post<{ Body: AgeSession }>('/api/v1/sessions', (request, reply) => {
    if (!isOurs(request)) return refuse(reply, 401);
    const id = randomUUID();
    sessions.set(id, request.body);
    return reply.code(201).send({ id, status: 'PENDING' });
  });

  http.get<ById>('/api/v1/sessions/:id/result', (request, reply) => {
    const session = sessions.get(request.params.id);
    if (!isOurs(request) || !session) return refuse(reply, session ? 401 : 404);
    return { status: session.status ?? 'PENDING', reference_id: session.reference_id, age: 18 };
  });

  serveChoice(stage, { url: '/', title: 'Test age check: Yoti' }, ({ sessionId = '' }) => {
    const session = sessions.get(sessionId);
    return (
      session && {
        returnUrl: `${session.callback.url}?sessionId=${sessionId}`,
        async finish({ hasPassed, isClaimed, isSilent }) {
          session.status = hasPassed ? 'COMPLETE' : 'FAIL';
          const fields = {
            method: session.doc_scan.allowed ? 'DOC_SCAN' : 'DIGITAL_ID',
            session_key: sessionId,
            reference_id: session.reference_id,
            id: randomUUID(),
            state: isClaimed ? 'COMPLETE' : 'FAIL',
          };
          const key = { key: privateKey, padding: constants.RSA_PKCS1_PSS_PADDING };
          const signature = sign('sha256', Buffer.from(JSON.stringify(fields)), key).toString(
            'base64',
          );
          if (!isSilent)
            await notify(session.notification_url, { ...fields, sequence_number: 1, signature });
        },
      }
    );
  });
}

interface ScanSession {
  requested_checks: { type: string }[];
  sdk_config: { success_url: string };
  notifications: { endpoint: string; auth_token: string };
  verdict?: string;
}

export const SCAN_BASE = '/idverify/v1';

/** Yoti's identity service, which checks the signature on every call. Its pictures are specimens. */
export function serveYotiScan(stage: Stage, { publicKey }: KeyPairKeyObjectResult): void {
  const { http, notify } = stage;
  const sessions = new Map<string, ScanSession>();

  function isSigned({ method, url, body, headers }: FastifyRequest): boolean {
    const text = `${method}&${url.slice(SCAN_BASE.length)}${body ? `&${btoa(JSON.stringify(body))}` : ''}`;
    return verify(
      'sha256',
      Buffer.from(text),
      publicKey,
      Buffer.from(String(headers['x-yoti-auth-digest']), 'base64'),
    );
  }

  http.post<{ Body: ScanSession }>(`${SCAN_BASE}/sessions`, (request, reply) => {
    if (!isSigned(request)) return refuse(reply, 401);
    const session_id = randomUUID();
    sessions.set(session_id, request.body);
    return reply.code(201).send({ session_id, client_session_token: randomUUID() });
  });

  http.get<ById>(`${SCAN_BASE}/sessions/:id`, (request, reply) => {
    const session = sessions.get(request.params.id);
    if (!isSigned(request) || !session) return refuse(reply, session ? 401 : 404);
    if (!session.verdict) return { state: 'ONGOING', checks: [] };
    const report = { recommendation: { value: session.verdict } };
    return {
      state: 'COMPLETED',
      checks: session.requested_checks.map(({ type }) => ({ type, state: 'DONE', report })),
      resources: {
        id_documents: [{ pages: [{ media: { id: 'id_front' } }] }],
        liveness_capture: [{ liveness_type: 'STATIC', image: { media: { id: 'selfie' } } }],
      },
    };
  });

  http.get<ById>(`${SCAN_BASE}/sessions/:id/media/:media/content`, async (request, reply) => {
    if (!isSigned(request)) return refuse(reply, 401);
    const { id_front, selfie } = await specimens();
    return reply.type('image/jpeg').send(request.params.media === 'selfie' ? selfie : id_front);
  });

  serveChoice(
    stage,
    { url: `${SCAN_BASE}/web/index.html`, title: 'Test ID scan: Yoti' },
    ({ sessionID = '' }) => {
      const session = sessions.get(sessionID);
      return (
        session && {
          returnUrl: session.sdk_config.success_url,
          async finish({ hasPassed, isSilent }) {
            session.verdict = hasPassed ? 'APPROVE' : 'REJECT';
            const { endpoint, auth_token } = session.notifications;
            const body = { session_id: sessionID, topic: 'session_completion' };
            if (!isSilent) await notify(endpoint, body, { authorization: `Bearer ${auth_token}` });
          },
        }
      );
    },
  );
}

import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
  type ECDH,
} from 'node:crypto';
import formbody from '@fastify/formbody';
import Fastify from 'fastify';
import type { PushSubscription } from '#server/notifications/index.ts';

export const ALERT_ANSWERS = ['accept', 'unavailable', 'gone'] as const;
type Answer = (typeof ALERT_ANSWERS)[number];

export interface AlertsStandIn {
  env: Record<string, string>;
  /** Does what a browser does when it subscribes. */
  subscribe: (name: string) => PushSubscription;
  setAnswer: (answer: Answer) => void;
  close: () => Promise<void>;
}

interface Browser {
  name: string;
  keys: ECDH;
  auth: Buffer;
}

const ACCOUNT = 'AC00000000000000000000000000000000';
const TOKEN = 'stand-in';

/** RFC 8291, for a message of one record. */
function decrypt(message: Buffer, { keys, auth }: Browser): string {
  const salt = message.subarray(0, 16);
  const senderKey = message.subarray(21, 21 + message.readUInt8(20));
  const record = message.subarray(21 + senderKey.length);
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), keys.getPublicKey(), senderKey]);
  const secret = Buffer.from(hkdfSync('sha256', keys.computeSecret(senderKey), auth, info, 32));
  const derive = (what: string, bytes: number): Buffer =>
    Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${what}\0`, bytes));
  const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
  cipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** RFC 8292. */
function isSigned(authorization: string): boolean {
  const [, signed = '', signature = '', key = ''] =
    /^vapid t=(.+)\.([\w-]+), k=([\w-]+)$/.exec(authorization) ?? [];
  if (!key) return false;
  const point = Buffer.from(key, 'base64url');
  const jwk = {
    kty: 'EC',
    crv: 'P-256',
    x: point.toString('base64url', 1, 33),
    y: point.toString('base64url', 33),
  };
  const publicKey = {
    key: createPublicKey({ key: jwk, format: 'jwk' }),
    dsaEncoding: 'ieee-p1363',
  } as const;
  return verify('sha256', Buffer.from(signed), publicKey, Buffer.from(signature, 'base64url'));
}

/** A push service and a text-message service on loopback. Both hand over what they were sent. */
export async function startAlertsStandIn(
  receive: (alert: { channel: 'Push' | 'Text message'; to: string; text: string }) => void,
): Promise<AlertsStandIn> {
  const browsers = new Map<string, Browser>();
  let answer: Answer = 'accept';
  const http = Fastify({ forceCloseConnections: true });
  await http.register(formbody);
  http.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_, body, done) =>
    done(null, body),
  );

  http.post<{ Params: { id: string }; Body: Buffer }>(
    '/push/:id',
    ({ params, headers, body }, reply) => {
      const browser = browsers.get(params.id);
      if (answer === 'unavailable') return reply.code(503).send();
      if (answer === 'gone' || !browser) return reply.code(410).send();
      if (!isSigned(headers.authorization ?? '')) return reply.code(401).send();
      if (!headers.ttl || headers['content-encoding'] !== 'aes128gcm')
        return reply.code(400).send();
      receive({ channel: 'Push', to: browser.name, text: decrypt(body, browser) });
      return reply.code(201).send();
    },
  );

  http.post<{ Body: { To: string; Body: string } }>(
    `/2010-04-01/Accounts/${ACCOUNT}/Messages.json`,
    ({ headers, body }, reply) => {
      if (headers.authorization !== `Basic ${btoa(`${ACCOUNT}:${TOKEN}`)}`)
        return reply.code(401).send();
      if (answer !== 'accept') return reply.code(answer === 'gone' ? 400 : 503).send();
      receive({ channel: 'Text message', to: body.To, text: body.Body });
      return reply.code(201).send({ status: 'queued' });
    },
  );

  const url = await http.listen({ port: 0, host: '127.0.0.1' });
  return {
    env: {
      FOOTLIGHT_PUSH_ORIGINS: url,
      FOOTLIGHT_TWILIO_URL: url,
      FOOTLIGHT_TWILIO_ACCOUNT: ACCOUNT,
      FOOTLIGHT_TWILIO_TOKEN: TOKEN,
      FOOTLIGHT_TWILIO_FROM: '+15005550006',
    },
    subscribe(name) {
      const id = randomBytes(12).toString('hex');
      const browser = { name, keys: createECDH('prime256v1'), auth: randomBytes(16) };
      browsers.set(id, browser);
      const keys = {
        p256dh: browser.keys.generateKeys('base64url'),
        auth: browser.auth.toString('base64url'),
      };
      return { endpoint: `${url}/push/${id}`, keys };
    },
    setAnswer: (chosen) => void (answer = chosen),
    close: () => http.close(),
  };
}

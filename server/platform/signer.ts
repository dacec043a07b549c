import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type * as z from 'zod/mini';

/** Signs small values. A signature made for one purpose is worthless for any other. */
export interface Signer {
  digest: (purpose: string, text: string) => string;
  /** The value is readable by whoever holds the token. */
  seal: (purpose: string, value: unknown) => string;
  open: <Value>(purpose: string, token: string, schema: z.ZodMiniType<Value>) => Value | undefined;
}

/** What the database keeps of a secret that it only needs to recognise. */
export const fingerprint = (secret: string): string => hash('sha256', secret, 'base64url');

export const secretsMatch = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(fingerprint(a)), Buffer.from(fingerprint(b)));

export function createSigner(secret: string): Signer {
  const digest: Signer['digest'] = (purpose, text) =>
    createHmac('sha256', secret).update(`${purpose}\n${text}`).digest('base64url');
  return {
    digest,
    seal(purpose, value) {
      const body = Buffer.from(JSON.stringify(value)).toString('base64url');
      return `${body}.${digest(purpose, body)}`;
    },
    open(purpose, token, schema) {
      const body = token.split('.', 1)[0] ?? '';
      if (!secretsMatch(token, `${body}.${digest(purpose, body)}`)) return undefined;
      return schema.safeParse(JSON.parse(Buffer.from(body, 'base64url').toString())).data;
    },
  };
}

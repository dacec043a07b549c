import type * as z from 'zod/mini';
import { OperatorError } from '#server/platform/settings.ts';

export const TIMEOUT_MS = 8000;

/** The secrets of one visit to a provider. */
export interface Trip {
  redirectUri: string;
  state: string;
  nonce: string;
  verifier: string;
}

export interface Person {
  subject: string;
  /** Only a suggestion for the sign-up form. It never finds an account. */
  email: string | null;
}

/** Both calls throw on any fault. */
export interface Provider {
  addressFor: (trip: Trip) => Promise<string>;
  identify: (trip: Trip, code: string) => Promise<Person>;
}

export const withQuery = (address: string, query: Record<string, string>): string =>
  `${address}?${new URLSearchParams(query).toString()}`;

/** With a `form` it posts. What it throws has neither the address nor the answer, and can be logged. */
export async function ask<Answer>(
  address: string,
  schema: z.ZodMiniType<Answer>,
  form?: Record<string, string>,
): Promise<Answer> {
  const response = await fetch(address, {
    ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = schema.safeParse(await response.json().catch(() => undefined));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  if (!answer.success) throw new Error('an answer of an unknown shape');
  return answer.data;
}

export interface Keys {
  id: string;
  secret: string;
}

/** Undefined switches a provider off. Half a pair is a mistake. */
export function keysOf(prefix: string, id?: string, secret?: string): Keys | undefined {
  if (id && secret) return { id, secret };
  if (id || secret)
    throw new OperatorError(
      `Of the FOOTLIGHT_${prefix}_ settings, give both the key and its secret, or neither.`,
    );
  return undefined;
}

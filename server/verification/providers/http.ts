import type { Logger } from 'pino';
import type * as z from 'zod/mini';
import { verificationRefusals } from '#protocol/verification/refusals.ts';

const TIMEOUT_MS = 8000;

interface ProviderRequest extends RequestInit {
  /** Statuses that are the provider's answer, and no outage. They throw what `refuse` gives. */
  refusals?: { statuses: number[]; refuse: () => Error };
}

/** Whatever goes wrong, short of a listed status, throws `provider_unavailable`. */
export interface ProviderHttp {
  json: <Answer>(
    url: string,
    request: ProviderRequest,
    schema: z.ZodMiniType<Answer>,
  ) => Promise<Answer>;
  bytes: (url: string, request: ProviderRequest) => Promise<Buffer>;
}

export function createProviderHttp(provider: string, log: Logger): ProviderHttp {
  /** The cause is logged without the address or the body, which may identify someone. */
  function unavailable(cause: string): Error {
    log.warn({ provider, cause }, 'a verification provider failed');
    return verificationRefusals.provider_unavailable({ provider });
  }

  const bytes: ProviderHttp['bytes'] = async (url, { refusals, ...request }) => {
    let status: number;
    let body: ArrayBuffer;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(url, { ...request, signal, redirect: 'error' });
      [status, body] = [response.status, await response.arrayBuffer()];
    } catch (error) {
      throw unavailable((error as Error).name === 'TimeoutError' ? 'timeout' : 'no connection');
    }
    if (refusals?.statuses.includes(status)) throw refusals.refuse();
    if (status >= 300) throw unavailable(`HTTP ${status}`);
    return Buffer.from(body);
  };

  return {
    bytes,
    async json(url, request, schema) {
      const text = (await bytes(url, request)).toString();
      try {
        return schema.parse(JSON.parse(text));
      } catch {
        throw unavailable('an answer of an unknown shape');
      }
    },
  };
}

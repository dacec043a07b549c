import type { ZodMiniType } from 'zod/mini';
import { phrase } from '#protocol/phrase.ts';
import { Refusal, refusalBody } from '#protocol/refusal.ts';
import {
  CSRF_HEADER,
  IDEMPOTENCY_HEADER,
  pathOf,
  type RequestOf,
  type ResponseOf,
  type Route,
} from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';

const TIMEOUT_MS = 20_000;

/** A call that got no answer that we understand, so it may or may not have taken effect. */
export class CallFailure extends Error {
  override readonly name = 'CallFailure';
  readonly kind: 'network' | 'aborted' | 'timeout' | 'status' | 'unreadable';
  readonly httpStatus: number | undefined;

  constructor(kind: CallFailure['kind'], message: string, httpStatus?: number) {
    super(message);
    this.kind = kind;
    this.httpStatus = httpStatus;
  }
}

export interface CallOptions {
  signal?: AbortSignal;
  idempotencyKey?: string;
  /** Lets the call outlive the page. */
  keepalive?: boolean;
  /** A multipart body. It gets longer to arrive. */
  form?: FormData;
}

/** The typed client. It resolves with the parsed answer, or throws a Refusal or a CallFailure. */
export type Api = <R extends Route>(
  route: R,
  request: RequestOf<R> & CallOptions,
) => Promise<ResponseOf<R>>;

type AnyRequest = CallOptions & { params?: unknown; query?: unknown; body?: unknown };

export function createApi(baseUrl = '', timeoutMs = TIMEOUT_MS): Api {
  let csrf = '';

  async function exchange(route: Route, request: AnyRequest): Promise<[Response, string]> {
    const headers = new Headers({ [CSRF_HEADER]: csrf });
    // Mail that the call sets off is then in the language on screen.
    if ('document' in globalThis) headers.set('accept-language', document.documentElement.lang);
    if (request.body !== undefined) headers.set('content-type', 'application/json');
    if (request.idempotencyKey) headers.set(IDEMPOTENCY_HEADER, request.idempotencyKey);

    // Not AbortSignal.any, which iOS has only since 17.4.
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = setTimeout(abort, request.form ? 3 * timeoutMs : timeoutMs);
    request.signal?.addEventListener('abort', abort);
    if (request.signal?.aborted) abort();
    try {
      const response = await fetch(baseUrl + pathOf(route, request), {
        method: route.method,
        credentials: 'include',
        headers,
        body: request.form ?? JSON.stringify(request.body),
        keepalive: request.keepalive,
        signal: controller.signal,
      });
      return [response, await response.text()];
    } catch {
      if (request.signal?.aborted) throw new CallFailure('aborted', phrase`Request aborted`);
      throw controller.signal.aborted
        ? new CallFailure('timeout', phrase`timeout of ${timeoutMs}ms exceeded`)
        : new CallFailure('network', phrase`Network Error`);
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener('abort', abort);
    }
  }

  async function callOnce(route: Route, request: AnyRequest): Promise<unknown> {
    const [response, text] = await exchange(route, request);
    if (!response.ok) throw failureOf(response.status, text);
    if (typeof route.response === 'string') return text;
    const answer = answerOf(route.response, response.status, text);
    if (route === shellRoutes.siteConfig) csrf = (answer as { csrf: string }).csrf;
    return answer;
  }

  async function call(route: Route, request: AnyRequest): Promise<unknown> {
    try {
      return await callOnce(route, request);
    } catch (error) {
      // The cookie behind the token was cleared. The server did nothing, so repeating is safe.
      if (!(error instanceof Refusal && error.code === 'csrf_failed')) throw error;
      await callOnce(shellRoutes.siteConfig, { signal: request.signal });
      return callOnce(route, request);
    }
  }

  return call as Api;
}

/** A proxy or a captive portal can answer 200 with a page of its own. */
function answerOf(schema: ZodMiniType, httpStatus: number, text: string): unknown {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    const failure = new CallFailure('unreadable', phrase`The answer could not be read`, httpStatus);
    throw Object.assign(failure, { cause });
  }
}

/** What an answer that is not a success amounts to. */
export function failureOf(httpStatus: number, text: string): Error {
  try {
    const { errorType, error, status, ...details } = refusalBody.parse(JSON.parse(text));
    return new Refusal(errorType, httpStatus, error, details);
  } catch {
    return new CallFailure(
      'status',
      phrase`Request failed with status code ${httpStatus}`,
      httpStatus,
    );
  }
}

import { LRUCache } from 'lru-cache';
import type { ParsedRequestOf, ResponseOf, Route } from '#protocol/route.ts';
import type { Call, Router } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Cluster } from './cluster.ts';

const MAX_RECEIPTS = 100_000;

/** All of a request that can travel to another process. */
export type MediaRequest<R extends Route> = ParsedRequestOf<R> & {
  visitor: Call<R>['visitor'];
  ip: string;
  /** For addresses in the answer. */
  origin: string;
};

export type MediaCall<R extends Route> = MediaRequest<R> & {
  setHeaders: (headers: Record<string, string>) => void;
  /** Runs once the answer has been written out to the visitor, by whichever process has them. */
  onSent: (listener: () => void) => void;
};

/** Binds the routes whose answer lies in one media node's memory. */
export interface MediaRouter {
  /**
   * The process that gets the request checks it as any other. Then `locate` names a node or
   * throws a Refusal, and the handler runs there. A single process skips `locate`.
   */
  handle: <R extends Route>(
    route: R,
    locate: (request: MediaRequest<R>) => string | Promise<string>,
    handler: (call: MediaCall<R>) => ResponseOf<R> | Promise<ResponseOf<R>>,
  ) => void;
}

export function createMediaRouter(
  platform: Platform,
  router: Router,
  cluster: Cluster,
): MediaRouter {
  const awaited = new LRUCache<string, () => void>({ max: MAX_RECEIPTS, ttl: MINUTE });
  const confirmSent = cluster.define('answer sent', (receipt: string) => {
    awaited.get(receipt)?.();
    awaited.delete(receipt);
  });

  return {
    handle(route, locate, handler) {
      type Request = Parameters<typeof locate>[0];

      const answerThere = cluster.define(
        `${route.method} ${route.path}`,
        async (asked: Request) => {
          const extras: { headers?: Record<string, string>; receipt?: string } = {};
          const answer = await handler({
            ...asked,
            setHeaders: (headers) => void (extras.headers = headers),
            onSent: (listener) =>
              void awaited.set((extras.receipt = platform.random.token()), listener),
          });
          return { answer, ...extras };
        },
      );

      router.handle(route, async ({ params, query, body, visitor, request, reply }) => {
        const origin = platform.originFor(request.headers.host);
        const asked = { params, query, body, visitor, ip: request.ip, origin } as Request;
        const setHeaders = (headers = {}): void => void reply.headers(headers);
        const onSent = (listener: () => void): void => void reply.raw.once('finish', listener);

        const nodeId = cluster.directory ? await locate(asked) : platform.nodeId;
        if (nodeId === platform.nodeId) return handler({ ...asked, setHeaders, onSent });
        const { answer, headers, receipt } = await answerThere(nodeId, asked);
        setHeaders(headers);
        // Video whose receipt is lost is not billed.
        if (receipt) onSent(() => void confirmSent(nodeId, receipt).catch(() => {}));
        return answer;
      });
    },
  };
}

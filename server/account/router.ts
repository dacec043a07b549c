import type { FastifyInstance, FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import * as z from 'zod/mini';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { refusalBody } from '#protocol/refusal.ts';
import {
  API_PREFIX,
  CSRF_HEADER,
  IDEMPOTENCY_HEADER,
  type AccessRule,
  type ParsedRequestOf,
  type ResponseOf,
  type Route,
} from '#protocol/route.ts';
import { findUnstorableText } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import type { User } from './tables.ts';
import { hasRole, isAdmin, isSiteModerator, isSuspended } from './users.ts';
import { addressKey, withAllRoles, type Member, type Visitor, type Visitors } from './visitor.ts';

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Visitor;
  }
}

type CallerOf<R extends Route> = R['access'] extends 'signed'
  ? undefined
  : R['access'] extends 'anyone'
    ? Visitor
    : Member;

export type Call<R extends Route> = ParsedRequestOf<R> & {
  visitor: CallerOf<R>;
  idempotencyKey: string | undefined;
  request: FastifyRequest;
  reply: FastifyReply;
};

/** Binds rows of the route table to handlers. A handler returns its answer or throws a Refusal. */
export interface Router {
  handle: <R extends Route>(
    route: R,
    handler: (call: Call<R>) => ResponseOf<R> | Promise<ResponseOf<R>>,
  ) => void;
}

const ROLE_RULES: Partial<Record<AccessRule, { who: string; admits: (user: User) => boolean }>> = {
  model: { who: phrase`models`, admits: (user) => user.type === 'model' },
  moderator: { who: phrase`moderators`, admits: isSiteModerator },
  finance: {
    who: phrase`finance staff`,
    admits: (user) => isAdmin(user) || hasRole(user, 'FINANCE'),
  },
  admin: { who: phrase`admins`, admits: isAdmin },
};

const idempotencyHeader = z.looseObject({
  [IDEMPOTENCY_HEADER]: z.optional(z.string().check(z.minLength(1), z.maxLength(200))),
});

function schemaOf(route: Route): FastifySchema {
  const { summary, params, query, body, response } = route;
  return {
    summary,
    description: `Access: ${route.access}. Rate limit: ${route.limit}.`,
    ...(params && { params }),
    ...(query && { querystring: query }),
    ...(body && { body }),
    ...(route.idempotent && { headers: idempotencyHeader }),
    ...(typeof response === 'string'
      ? { produces: [response] }
      : { response: { 200: response, default: refusalBody } }),
  };
}

export function createRouter(
  platform: Platform,
  http: FastifyInstance,
  visitors: Visitors,
): Router {
  const rates = platform.settings(rateSettings);
  http.decorateRequest('caller');

  function checkCsrf(route: Route, request: FastifyRequest, reply: FastifyReply): void {
    // The specification has reads that act, such as resending a mail. A link from another site
    // could trigger those, since it carries the cookie.
    const isLinkedFromOutside = request.headers['sec-fetch-site'] === 'cross-site';
    if (route.method === 'GET' && (route.access === 'anyone' || !isLinkedFromOutside)) return;
    const given = String(request.headers[CSRF_HEADER]);
    if (!secretsMatch(given, visitors.csrfTokenFor(request, reply)))
      throw shellRefusals.csrf_failed();
  }

  function checkAccess({ access }: Route, visitor: Visitor): void {
    const { user } = visitor;
    if (access === 'anyone') return;
    if (!user) throw shellRefusals.login_required();
    if (access === 'loggedIn') return;
    if (isSuspended(user, platform.clock.now())) {
      throw shellRefusals.suspended({ until: user.suspended_until?.toISOString() });
    }
    const rule = ROLE_RULES[access];
    if (!rule || rule.admits(user)) return;
    throw rule.admits(withAllRoles(visitor) ?? user)
      ? accountRefusals.second_factor_required()
      : shellRefusals.forbidden({ who: rule.who });
  }

  /** Runs before the body is read, so that a stranger cannot make us parse one. */
  async function admit(route: Route, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    reply.header('cache-control', 'no-store');
    const visitor =
      route.access === 'signed' ? undefined : await visitors.ofRequest(request, reply);
    if (route.limit !== 'none') {
      const byAccount = route.limit === 'signup' ? undefined : visitor?.user?.id;
      await platform.limiter.take(
        `${route.limit}:${byAccount ?? addressKey(request.ip)}`,
        rates[route.limit],
      );
    }
    if (!visitor) return;
    checkCsrf(route, request, reply);
    checkAccess(route, visitor);
    request.caller = visitor;
  }

  return {
    handle(route, handler) {
      http.route({
        method: route.method,
        url: API_PREFIX + route.path,
        schema: schemaOf(route),
        config: { takesForms: route.access === 'signed' },
        ...(route.bodyLimitKb && { bodyLimit: route.bodyLimitKb * 1024 }),
        onRequest: (request, reply) => admit(route, request, reply),
        async handler(request, reply) {
          const { params, query, body } = request;
          const field =
            findUnstorableText(params) ?? findUnstorableText(query) ?? findUnstorableText(body);
          if (field !== undefined) {
            throw shellRefusals.invalid_request({
              field,
              reason: `${field}: holds a character that is not text`,
            });
          }
          const call = {
            params,
            query,
            body,
            request,
            reply,
            visitor: request.caller,
            idempotencyKey: request.headers[IDEMPOTENCY_HEADER],
          };
          if (typeof route.response === 'string') reply.type(route.response);
          return handler(call as Call<typeof route>);
        },
      });
    },
  };
}

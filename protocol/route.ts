import type * as z from 'zod/mini';

export const API_PREFIX = '/api/v1';
export const CSRF_HEADER = 'x-csrf-token';
export const IDEMPOTENCY_HEADER = 'idempotency-key';

/** Who may make a call. The server refuses everyone else before the handler runs. */
export type AccessRule =
  /** Guests and logged-in users. */
  | 'anyone'
  /** Any logged-in user, even one who is suspended. */
  | 'loggedIn'
  /** Any logged-in user who is not suspended. */
  | 'member'
  | 'model'
  /** Site moderators and admins. */
  | 'moderator'
  /** Finance staff and admins. */
  | 'finance'
  | 'admin'
  /** No cookie is read and no CSRF token is needed: the handler checks a signature instead. */
  | 'signed';

/** The rate limit that a call counts against. Each is a setting of the server. */
export type RateLimitName = 'read' | 'write' | 'signup' | 'mail' | 'spend' | 'log' | 'none';

export interface Route {
  method: 'GET' | 'POST' | 'DELETE';
  /** Below {@link API_PREFIX}, with `:name` for each parameter. */
  path: string;
  summary: string;
  access: AccessRule;
  limit: RateLimitName;
  params?: z.ZodMiniType;
  query?: z.ZodMiniType;
  body?: z.ZodMiniType;
  /** The schema of a JSON answer, or the media type of any other. */
  response: z.ZodMiniType | string;
  /** For a call that carries pictures. Every other has the site's limit. */
  bodyLimitKb?: number;
  /** The call honours an `Idempotency-Key` header. */
  idempotent?: true;
}

/** Declares one row of the route table. Validation, the typed client and OpenAPI come from it. */
export function route<const R extends Route>(definition: R): R {
  return definition;
}

type Part = 'params' | 'query' | 'body';

/** What a caller passes. */
export type RequestOf<R extends Route> = {
  [P in Part & keyof R]: z.input<R[P]>;
};

/** What a handler receives, after validation. */
export type ParsedRequestOf<R extends Route> = {
  [P in Part & keyof R]: z.output<R[P]>;
};

export type ResponseOf<R extends Route> = R['response'] extends z.ZodMiniType
  ? z.output<R['response']>
  : unknown;

/** The address of a call, from the site's root. */
export function pathOf(route: Route, request: { params?: unknown; query?: unknown } = {}): string {
  const params = (request.params ?? {}) as Record<string, string | number>;
  const path = route.path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(params[name] ?? ''),
  );
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(request.query ?? {})) {
    if (value !== undefined) query.set(name, String(value));
  }
  const search = query.toString();
  return `${API_PREFIX}${path}${search && `?${search}`}`;
}

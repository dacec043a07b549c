import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import type { RequestOf, ResponseOf, Route } from '#protocol/route.ts';

/** A loader whose parameters are the request of one route. */
export const loaderOf =
  <R extends Route>(route: R): Loader<ResponseOf<R>, RequestOf<R>> =>
  (app, request, signal) =>
    app.api(route, { ...request, signal });

/** A command whose input is the request of one route. */
export const commandOf =
  <R extends Route>(route: R): Command<RequestOf<R>, ResponseOf<R>> =>
  (app, request, idempotencyKey) =>
    app.api(route, { ...request, ...(route.idempotent && { idempotencyKey }) });

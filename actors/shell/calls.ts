import type { RequestOf, ResponseOf, Route } from '#protocol/route.ts';
import type { Command } from './action.ts';
import type { Loader } from './resource.ts';

/** A loader that is one call and nothing more. Its parameters are the call's. */
export const loaderOf =
  <R extends Route>(route: R): Loader<ResponseOf<R>, RequestOf<R>> =>
  (app, request, signal) =>
    app.api(route, { ...request, signal });

/** A command that is one call. With `changesIdentity`, the user is fetched again afterwards. */
export const commandOf =
  <R extends Route>(
    route: R,
    { changesIdentity = false } = {},
  ): Command<RequestOf<R>, ResponseOf<R>> =>
  async (app, request, idempotencyKey) => {
    const answer = await app.api(route, {
      ...request,
      ...(route.idempotent && { idempotencyKey }),
    });
    if (changesIdentity) app.auth.send({ type: 'auth.reload' });
    return answer;
  };

import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import type { Loader } from '#actors/shell/resource.ts';
import type { RequestOf, ResponseOf } from '#protocol/route.ts';
import { toyRoutes } from '#protocol/toys/routes.ts';

type Room = typeof toyRoutes.room;

/** `atMs` is when it was asked for, so that what the socket has said since counts as newer. */
export const loadToy: Loader<ResponseOf<Room> & { atMs: number }, RequestOf<Room>> = async (
  app,
  request,
  signal,
) => {
  const atMs = Date.now();
  return { ...(await app.api(toyRoutes.room, { ...request, signal })), atMs };
};
export const loadSetUp = loaderOf(toyRoutes.setUp);
export const setLimits = commandOf(toyRoutes.setLimits, { changesIdentity: true });

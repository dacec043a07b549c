import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { playing, toyQueue, toyStatus } from './records.ts';
import { limits } from './rules.ts';

export const toyRoutes = {
  room: route({
    method: 'GET',
    path: '/chat/:username/toy',
    summary: 'A room’s device and its queue. The `v3.lovense` events keep it current.',
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    response: z.extend(ok, { toy: toyStatus, queue: toyQueue, playing }),
  }),
  setUp: route({
    method: 'GET',
    path: '/creator/toy',
    summary: 'The caller’s limits, and where each driver looks. Null means that it is off.',
    access: 'model',
    limit: 'read',
    response: z.extend(ok, {
      limits,
      addresses: z.object({ lovense: z.nullable(z.string()), buttplug: z.nullable(z.string()) }),
    }),
  }),
  setLimits: route({
    method: 'POST',
    path: '/creator/toy',
    summary: 'Sets how strongly and how long the caller’s toy may run.',
    access: 'model',
    limit: 'write',
    body: limits,
    response: ok,
  }),
};

import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { house, offReason, optIns, place } from './records.ts';

const id = z.coerce.number().check(z.int(), z.gte(0));
const idParams = z.object({ id });
const username = z.string().check(z.trim(), z.maxLength(100));
const houses = z.extend(ok, { isOn: z.boolean(), houses: z.array(house) });

const byMember = { method: 'POST', access: 'member', limit: 'write', response: ok } as const;
/** Nothing, not even a suspension, keeps a resident from seeing a camera or getting off it. */
const byAnyResident = { ...byMember, access: 'loggedIn' } as const;
const byAdmin = { access: 'admin', limit: 'write', response: ok } as const;

export const houseRoutes = {
  ofRoom: route({
    method: 'GET',
    path: '/chat/:username/house',
    summary: 'The house that a voyeur cam is in, and those of its cameras that the caller may see.',
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    response: z.extend(ok, {
      name: z.string(),
      isAllowed: z.boolean(),
      cameras: z.array(z.object({ username: z.string(), place, isLive: z.boolean() })),
    }),
  }),
  mine: route({
    method: 'GET',
    path: '/houses',
    summary: 'The houses that the caller lives in or owns.',
    access: 'loggedIn',
    limit: 'read',
    response: houses,
  }),
  addResident: route({
    ...byMember,
    path: '/houses/:id/residents',
    summary: 'As the owner or an admin, adds a resident. Every camera waits for their consent.',
    params: idParams,
    body: z.object({ username }),
  }),
  moveOut: route({
    ...byMember,
    path: '/houses/:id/move-out',
    summary: 'Says that the caller no longer lives here, so that the cameras stop asking them.',
    params: idParams,
  }),
  consent: route({
    ...byMember,
    path: '/house-cameras/:username/consent',
    summary: 'As a resident, consents to one camera, and opts into its apps or out of them.',
    params: usernameParams,
    body: optIns,
  }),
  withdraw: route({
    ...byAnyResident,
    path: '/house-cameras/:username/withdraw',
    summary: 'Withdraws the caller’s consent, which ends the camera’s broadcast at once.',
    params: usernameParams,
  }),
  switchOff: route({
    ...byAnyResident,
    path: '/house-cameras/:username/off',
    summary: 'As a resident, the owner or an admin, holds a camera off.',
    params: usernameParams,
    body: z.object({ reason: offReason }),
  }),
  switchOn: route({
    ...byMember,
    path: '/house-cameras/:username/on',
    summary: 'Lifts the caller’s own hold on a camera, and nobody else’s.',
    params: usernameParams,
  }),
};

export const houseStaffRoutes = {
  list: route({
    ...byAdmin,
    method: 'GET',
    path: '/admin/houses',
    summary: 'Every house.',
    limit: 'read',
    response: houses,
  }),
  create: route({
    ...byAdmin,
    method: 'POST',
    path: '/admin/houses',
    summary: 'Registers a house under its owner.',
    body: z.object({
      name: z.string().check(z.trim(), z.minLength(1, 'expected a name'), z.maxLength(60)),
      owner: username,
    }),
    response: z.extend(ok, { id: z.number() }),
  }),
  remove: route({
    ...byAdmin,
    method: 'DELETE',
    path: '/admin/houses/:id',
    summary: 'Removes a house that has no cameras.',
    params: idParams,
  }),
  addCamera: route({
    ...byAdmin,
    method: 'POST',
    path: '/admin/houses/:id/cameras',
    summary: 'Makes a model’s account a camera. It is off until every resident has consented.',
    params: idParams,
    body: z.object({ username, place }),
  }),
  removeCamera: route({
    ...byAdmin,
    method: 'DELETE',
    path: '/admin/house-cameras/:username',
    summary: 'Makes a camera an ordinary room, ends its broadcast and replaces its stream key.',
    params: usernameParams,
  }),
  removeResident: route({
    ...byAdmin,
    method: 'DELETE',
    path: '/admin/houses/:id/residents/:username',
    summary: 'Removes someone who has moved out. An owner cannot.',
    params: z.object({ id, username }),
  }),
};

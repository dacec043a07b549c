import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import {
  consumerOptions,
  dtlsParameters,
  rtpCapabilities,
  sentTrack,
  transportOptions,
} from './webrtc.ts';

const name = z.string().check(z.maxLength(100));
const params = z.object({ kind: name, id: z.string().check(z.regex(/^\d{1,15}$/)) });

/** A feature's name for one link, such as a row of `cam2cam`. */
export type LinkName = z.output<typeof params>;

/**
 * A link carries one person's camera to one other person, over WebRTC alone. It has no playlist,
 * thumbnail or recording. A call in both directions is two links.
 */
export const linkRoutes = {
  open: route({
    method: 'POST',
    path: '/video/links/:kind/:id/open',
    summary: "Opens the sender's WebRTC connection.",
    access: 'member',
    limit: 'write',
    params,
    response: z.extend(ok, { rtpCapabilities, transport: transportOptions }),
  }),
  start: route({
    method: 'POST',
    path: '/video/links/:kind/:id/start',
    summary: "Describes the sender's tracks: one of video, and at most one of sound.",
    access: 'member',
    limit: 'write',
    params,
    body: z.object({ dtlsParameters, tracks: z.array(sentTrack).check(z.maxLength(2)) }),
    response: ok,
  }),
  capabilities: route({
    method: 'GET',
    path: '/video/links/capabilities',
    summary: "The server's codecs, which a receiver needs first.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { rtpCapabilities }),
  }),
  receive: route({
    method: 'POST',
    path: '/video/links/:kind/:id/receive',
    summary: "Opens a WebRTC connection for the link's one receiver.",
    access: 'member',
    limit: 'read',
    params,
    body: z.object({ rtpCapabilities }),
    response: z.extend(ok, { transport: transportOptions, consumers: z.array(consumerOptions) }),
  }),
  connect: route({
    method: 'POST',
    path: '/video/links/:kind/:id/connect',
    summary: "Completes the receiver's connection.",
    access: 'member',
    limit: 'read',
    params,
    body: z.object({ transport_id: name, dtlsParameters }),
    response: ok,
  }),
};

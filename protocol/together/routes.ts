import * as z from 'zod/mini';
import { event } from '../event.ts';
import { mediaItem } from '../media/records.ts';
import { defineRefusals } from '../refusal.ts';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';

const position = z.object({
  is_playing: z.boolean(),
  /** Where the video is as this is sent. */
  seconds: z.number().check(z.minimum(0), z.maximum(86_400)),
});
export type Position = z.output<typeof position>;

const sharedVideo = z.extend(position, {
  media_id: z.number(),
  name: z.string(),
  duration: z.number(),
  /** For the caller alone. */
  url: z.string(),
});
export type SharedVideo = z.output<typeof sharedVideo>;

export const togetherRefusals = defineRefusals({
  together_unavailable: [409, 'Watching together is for a private whose model allows it.'],
  together_video_unavailable: [404, 'That video cannot be watched together.'],
});

export const togetherChanged = event(
  'v3.together.update',
  "To a private's buyer and model: their shared video was chosen, moved or closed.",
  z.object({ media_id: z.nullable(z.number()) }),
);

const inPrivate = { access: 'member', params: usernameParams } as const;
const writing = { ...inPrivate, method: 'POST', limit: 'write', response: ok } as const;

/** For the buyer and the model of a running private. Either may choose and control the video. */
export const togetherRoutes = {
  current: route({
    ...inPrivate,
    method: 'GET',
    path: '/together/:username',
    summary: 'The video that the private is watching together, and where it is.',
    limit: 'read',
    response: z.extend(ok, { video: z.nullable(sharedVideo) }),
  }),
  choices: route({
    ...inPrivate,
    method: 'GET',
    path: '/together/:username/videos',
    summary: "This site's approved videos that the caller may open, and so may share.",
    limit: 'read',
    response: z.extend(ok, { videos: z.array(mediaItem) }),
  }),
  choose: route({
    ...writing,
    path: '/together/:username/choose',
    summary: 'Plays one of those videos for both from its start. Null closes it.',
    body: z.object({ media_id: z.nullable(z.int()) }),
  }),
  move: route({
    ...writing,
    path: '/together/:username/move',
    summary: 'Pauses, resumes or winds the video for both.',
    body: position,
  }),
};

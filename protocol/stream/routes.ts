import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { broadcastState, streamingTech, streamRecord } from './video.ts';
import {
  consumerOptions,
  dtlsParameters,
  rtpCapabilities,
  sentTrack,
  transportOptions,
} from './webrtc.ts';

const name = z.string().check(z.maxLength(100));
const token = z.string().check(z.maxLength(1000));
const position = z.optional(z.string().check(z.regex(/^\d{1,9}$/, 'expected a whole number')));

/**
 * Watching over WebRTC takes three calls:
 *
 * 1. `play`, then `device.load` with its `rtpCapabilities`.
 * 2. `watch`, then `createRecvTransport`, and `consume` every consumer in one `Promise.all`.
 * 3. `connectViewer`, from the transport's `connect` event. Nothing needs resuming.
 *
 * The server ends a viewer by closing DTLS, which stops the picture. Call `play` again: it refuses
 * with the reason, or gives what is needed to start over.
 */
export const playRoutes = {
  play: route({
    method: 'POST',
    path: '/video/play/:username',
    summary: "Gives the caller a play token for a room's video, or renews the one they hold.",
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    /** While its epoch lasts, the caller's own token comes back unchanged, and so does `hls_url`. */
    body: z.optional(z.object({ token: z.optional(token) })),
    response: z.extend(ok, {
      stream: streamRecord,
      expires_in_seconds: z.number(),
      /** Null on a server without the media worker. */
      rtpCapabilities: z.nullable(rtpCapabilities),
    }),
  }),
  watch: route({
    method: 'POST',
    path: '/video/viewers',
    summary: 'Opens a WebRTC connection to the video that a play token is for.',
    access: 'signed',
    limit: 'read',
    /** `quality` is the most that the viewer wants, from the record's `qualities`. */
    body: z.object({ token, rtpCapabilities, quality: z.optional(z.number()) }),
    response: z.extend(ok, { transport: transportOptions, consumers: z.array(consumerOptions) }),
  }),
  connectViewer: route({
    method: 'POST',
    path: '/video/viewers/:id/connect',
    summary: "Completes a viewer's WebRTC connection. `id` is the transport's.",
    access: 'signed',
    limit: 'read',
    params: z.object({ id: name }),
    body: z.object({ token, dtlsParameters }),
    response: ok,
  }),
  leave: route({
    method: 'POST',
    path: '/video/viewers/:id/leave',
    summary: "Closes a viewer's WebRTC connection. Optional: the server notices by itself.",
    access: 'signed',
    limit: 'read',
    params: z.object({ id: name }),
    body: z.object({ token }),
    response: ok,
  }),
  playlist: route({
    method: 'GET',
    path: '/video/hls/:token/index.m3u8',
    summary: 'The multivariant HLS playlist. It waits for the first segment of a new broadcast.',
    access: 'signed',
    limit: 'none',
    params: z.object({ token }),
    /** Leaves only the best rendition whose short side is at most `quality`. */
    query: z.object({ quality: position }),
    response: 'application/vnd.apple.mpegurl',
  }),
  renditionPlaylist: route({
    method: 'GET',
    path: '/video/hls/:token/:rendition/live.m3u8',
    summary: "One rendition's low-latency playlist, with blocking reload.",
    access: 'signed',
    limit: 'none',
    params: z.object({ token, rendition: name }),
    query: z.object({ _HLS_msn: position, _HLS_part: position }),
    response: 'application/vnd.apple.mpegurl',
  }),
  renditionFile: route({
    method: 'GET',
    path: '/video/hls/:token/:rendition/:file',
    summary: 'An initialisation section, a segment or a part. It waits for the hinted part.',
    access: 'signed',
    limit: 'none',
    params: z.object({ token, rendition: name, file: name }),
    response: 'video/mp4',
  }),
  rewindPlaylist: route({
    method: 'GET',
    path: '/video/rewind/:token/index.m3u8',
    summary: 'The last minutes of public video, in a room that allows rewinding.',
    access: 'signed',
    limit: 'none',
    params: z.object({ token }),
    query: z.object({ behind: position }),
    response: 'application/vnd.apple.mpegurl',
  }),
  rewindFile: route({
    method: 'GET',
    path: '/video/rewind/:token/:file',
    summary: 'An initialisation section or a segment of the rewind playlist.',
    access: 'signed',
    limit: 'none',
    params: z.object({ token, file: name }),
    response: 'video/mp4',
  }),
  thumbnail: route({
    method: 'GET',
    path: '/video/thumbnails/:stream_name',
    summary: 'A recent picture from a live epoch. Add any query to get past the browser cache.',
    access: 'anyone',
    limit: 'none',
    params: z.object({ stream_name: name }),
    response: 'image/jpeg',
  }),
};

export const streamerSettings = z.extend(ok, {
  /** What the model last chose or used. */
  streaming_tech: streamingTech,
  obs: z.object({ server: z.string(), stream_key: z.string() }),
  key_version: z.number(),
  standby_enabled: z.boolean(),
  standby_notifications_enabled: z.boolean(),
  /** Which sources this server can take. One needs the media worker, the other ffmpeg. */
  available: z.object({ webrtc: z.boolean(), obs: z.boolean() }),
  max_bitrate_kbps: z.number(),
  broadcast: broadcastState,
});
export type StreamerSettings = z.output<typeof streamerSettings>;

const withBroadcast = z.extend(ok, { broadcast: broadcastState });

/**
 * Publishing a webcam takes two calls:
 *
 * 1. `openWebcam`, then `device.load`, `createSendTransport`, and `produce` for each track. Answer
 *    the transport's `connect` and `produce` events at once, with any id, and keep what they give.
 * 2. `startWebcam` with all of that.
 *
 * Send H.264 where the device has it, else VP8, in up to three encodings, smallest first and
 * each twice as high as the one before. Keep every track flowing, so mute
 * with `track.enabled` and change camera with `replaceTrack`.
 */
export const broadcastRoutes = {
  settings: route({
    method: 'GET',
    path: '/video/streamer_settings',
    summary: "The model's broadcasting set-up, with the OBS address and key.",
    access: 'model',
    limit: 'read',
    response: streamerSettings,
  }),
  saveSettings: route({
    method: 'POST',
    path: '/video/streamer_settings',
    summary: 'Remembers whether the model uses a webcam or broadcasting software.',
    access: 'model',
    limit: 'write',
    body: z.object({ streaming_tech: streamingTech }),
    response: streamerSettings,
  }),
  rotateKey: route({
    method: 'POST',
    path: '/video/stream_key/rotate',
    summary: 'Replaces the stream key, and cuts off an encoder that uses the old one.',
    access: 'model',
    limit: 'write',
    response: streamerSettings,
  }),
  state: route({
    method: 'GET',
    path: '/video/broadcast',
    summary: "The model's broadcast and its connection health, which changes every second.",
    access: 'model',
    limit: 'read',
    response: withBroadcast,
  }),
  openWebcam: route({
    method: 'POST',
    path: '/video/webcam',
    summary: 'Claims the room for a webcam, and opens its WebRTC connection.',
    access: 'model',
    limit: 'write',
    body: z.object({
      /**
       * A room that has a source refuses with `already_live`, unless this is that source's
       * `stream_name`. Pass one's own to reconnect, or the running one's to take over.
       */
      replaces: z.optional(name),
    }),
    response: z.extend(ok, {
      stream_name: z.string(),
      rtpCapabilities,
      transport: transportOptions,
    }),
  }),
  startWebcam: route({
    method: 'POST',
    path: '/video/webcam/:stream_name/start',
    summary: "Describes the webcam's tracks. The room goes online when its picture arrives.",
    access: 'model',
    limit: 'write',
    params: z.object({ stream_name: name }),
    /** One video track, and at most one audio track. */
    body: z.object({ dtlsParameters, tracks: z.array(sentTrack).check(z.maxLength(2)) }),
    response: ok,
  }),
  takeBreak: route({
    method: 'POST',
    path: '/video/break',
    summary: 'Holds the picture, the sound and the thumbnail. The room and its chat stay open.',
    access: 'model',
    limit: 'write',
    response: withBroadcast,
  }),
  backToPublic: route({
    method: 'POST',
    path: '/video/public',
    summary: 'Shows the picture to everyone again, after a break or a paid show.',
    access: 'model',
    limit: 'write',
    response: withBroadcast,
  }),
  stop: route({
    method: 'POST',
    path: '/video/stop',
    summary: 'Takes the room offline at once. Stopping twice is harmless.',
    access: 'model',
    limit: 'write',
    /** With a `stream_name`, it does nothing if another source has taken over since. */
    body: z.optional(z.object({ stream_name: z.optional(name) })),
    response: withBroadcast,
  }),
};

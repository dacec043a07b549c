import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';

/** How long a play token lasts after it was issued, renewed or last used. */
export const PLAY_TOKEN_SECONDS = 60;
/** How long a room waits for a lost broadcast before it goes offline. */
export const RECONNECT_SECONDS = 30;
/** How long a source may take from connecting to its first picture. */
export const START_SECONDS = 30;
/** The largest picture that a broadcaster may send, in either orientation. */
export const MAX_PICTURE = { long: 1920, short: 1080 };
/** A thumbnail fits inside this box and keeps its shape. A new one is worth fetching this often. */
export const THUMBNAIL = { width: 320, height: 240, refreshSeconds: 10 };

/** Whether a room has video. Only `online` can be played. */
export const videoStatus = z.enum(['offline', 'starting', 'online', 'reconnecting']);
export type VideoStatus = z.output<typeof videoStatus>;

/** `webrtc` is a webcam in the browser; `obs` is any program that sends RTMP. */
export const streamingTech = z.enum(['webrtc', 'obs']);
export type StreamingTech = z.output<typeof streamingTech>;

/**
 * Who gets the picture. `show` is for the viewers admitted to a paid show. During `held`, which
 * follows a show, and `break`, only the model gets it.
 */
export const audience = z.enum(['public', 'show', 'held', 'break']);
export type Audience = z.output<typeof audience>;

export const showKind = z.enum(['private', 'ticket']);
export type ShowKind = z.output<typeof showKind>;

/** A room's video, as one viewer may play it. It never holds an ingest key. */
export const streamRecord = z.object({
  /** Hosts that serve viewers. The next three name the node that holds the broadcast. */
  edge_servers: z.array(z.string()),
  ffmpeg_server: z.string(),
  ingest_server: z.string(),
  origin_server: z.string(),
  /** Names the epoch. A new source or audience starts a new one, with new tokens. */
  stream_name: z.string(),
  audience,
  /** For this viewer and this epoch only. */
  token: z.string(),
  /** Null until the server has seen a picture. They can change within an epoch. */
  width: z.nullable(z.number()),
  height: z.nullable(z.number()),
  /** How many renditions the playlist offers. */
  quality_renditions: z.number(),
  /**
   * The multivariant playlist, with the token in it. It needs no cookie, and
   * stays valid while it is being played or renewed. Null on a server without ffmpeg.
   */
  hls_url: z.nullable(z.string()),
  has_audio: z.boolean(),
  /** The short side of each picture that a transport offers, best first. */
  qualities: z.object({ webrtc: z.array(z.number()), hls: z.array(z.number()) }),
  /** A playlist of the last few minutes, which takes `?behind=SECONDS`. Only for public video. */
  rewind_url: z.nullable(z.string()),
  /** The picture is two views side by side, for a headset. */
  is_vr: z.boolean(),
  /** The source is an encoder, which cannot be asked for a keyframe when a viewer joins. */
  has_fixed_keyframes: z.boolean(),
});
export type StreamRecord = z.output<typeof streamRecord>;

/** Why a broadcast ended or was turned away. */
export const endReason = z.enum([
  /** The model stopped it, in the console or in the encoder. */
  'stopped',
  /** The connection or the tab closed without a goodbye. */
  'connection_lost',
  /** The connection stayed open, but no picture came. */
  'no_video',
  /** The model started another broadcast and chose to take over. */
  'replaced',
  /** A newcomer was turned away, and the running broadcast went on. */
  'already_live',
  'key_rotated',
  /** The model was suspended, lost approval, or logged out of the broadcasting browser. */
  'not_allowed',
  /** A moderator ended this broadcast. */
  'cut_by_staff',
  /** A streaming partner withdrew consent, or is no longer cleared for camera. */
  'partner_left',
  /** A house's camera was switched off, or lost a resident's consent. */
  'camera_off',
  /** Staff ended every broadcast on the site. */
  'emergency_stop',
  /** The video is not H.264. */
  'unsupported_video',
  /** The audio is not AAC. */
  'unsupported_audio',
  /** Larger than {@link MAX_PICTURE}. */
  'picture_too_large',
  'bitrate_too_high',
  /** The server or its media worker went down. */
  'server_restarted',
]);
export type EndReason = z.output<typeof endReason>;

/** Something that the broadcaster can improve. The first three make the server re-encode. */
export const hint = z.enum([
  /** Set B-frames to 0, or x264's tune to zerolatency. */
  'b_frames',
  /** Set the keyframe interval to 1 or 2 seconds. */
  'long_keyframe_interval',
  /** Set the colour format to NV12 (8-bit 4:2:0). */
  'colour_format',
  /** The broadcast began without sound, and has none until it is restarted. */
  'no_audio',
  /** Under 10 frames a second are arriving. */
  'low_frame_rate',
  /** Many of a webcam's packets are being lost. */
  'packet_loss',
]);
export type Hint = z.output<typeof hint>;

/** What the server is receiving, averaged over the last few seconds. */
export const connectionHealth = z.object({
  video_codec: z.enum(['h264', 'vp8']),
  width: z.nullable(z.number()),
  height: z.nullable(z.number()),
  /** Null for the first moments. */
  frame_rate: z.nullable(z.number()),
  bitrate_kbps: z.number(),
  has_audio: z.boolean(),
  is_reencoded: z.boolean(),
  hints: z.array(hint),
});
export type ConnectionHealth = z.output<typeof connectionHealth>;

const ending = z.object({ reason: endReason, source: streamingTech, at: timestamp });
export type Ending = z.output<typeof ending>;

/** The model's own view of their broadcast. */
export const broadcastState = z.object({
  video_status: videoStatus,
  /** Names the connected source, if any. A webcam whose own name is not here has been cut off. */
  stream_name: z.nullable(z.string()),
  source: z.nullable(streamingTech),
  audience,
  show_kind: z.nullable(showKind),
  /** The previous audience may still be getting the picture. */
  is_switching: z.boolean(),
  /** When the room went online. A reconnection does not reset it. */
  live_since: z.nullable(timestamp),
  /** The time since then by the server's clock, as a browser's can be off. */
  live_seconds: z.nullable(z.number()),
  /** Null unless the room is online. */
  health: z.nullable(connectionHealth),
  /** Why the previous source ended. Null once a new one shows a picture, unless it took over. */
  last_end: z.nullable(ending),
  /** The last encoder that was turned away during this broadcast, since OBS hides our reason. */
  last_refused: z.nullable(ending),
});
export type BroadcastState = z.output<typeof broadcastState>;

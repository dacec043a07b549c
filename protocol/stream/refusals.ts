import { defineRefusals } from '../refusal.ts';

/** Calls that serve video can also give any refusal of `protocol/access`. */
export const streamRefusals = defineRefusals({
  /** The room is not online, or the token's epoch is over. */
  stream_offline: [404, 'This broadcast is not live.'],
  /** `audience` is `held` or `break`. */
  stream_held: [409, 'The model will be right back.'],
  break_unavailable: [409, 'The picture cannot be held or released during a paid show.'],
  /** Forged, unused for a minute, or its login has ended. Ask for a new one. */
  play_token_invalid: [403, 'This play token has expired or is not valid. Ask for a new one.'],
  /** Passes by itself: the broadcast is starting or being restarted. */
  stream_not_ready: [503, 'The video is not ready yet. Try again in a moment.'],
  webrtc_off: [503, 'This server has no media worker, so webcams and WebRTC viewing are off.'],
  hls_off: [503, 'This server has no ffmpeg, so OBS, HLS and thumbnails are off.'],
  /** The viewer's browser cannot decode this broadcast over WebRTC. HLS may still work. */
  codec_unsupported: [406, 'This browser cannot play this broadcast over WebRTC.'],
  webrtc_invalid: [400, 'The WebRTC parameters were refused: {{reason}}'],
  /** The server has closed this WebRTC connection. Start again. */
  connection_gone: [410, 'This video connection has ended.'],
  too_many_connections: [429, 'At most {{limit}} video connections to one room may be open.'],
  not_cleared: [403, 'Verify your identity before you appear on camera.'],
  may_not_broadcast: [403, 'Your account is not approved for broadcasting.'],
  /** `source` is the `streaming_tech` of the running broadcast. */
  already_live: [409, 'Your room is already live from another source.'],
});

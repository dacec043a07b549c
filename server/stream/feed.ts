import type { types } from 'mediasoup';
import type { Logger } from 'pino';
import { MAX_PICTURE, type ConnectionHealth, type EndReason } from '#protocol/stream/video.ts';
import type { Ffmpeg } from './ffmpeg.ts';
import type { PictureSize } from './h264.ts';
import type { Rendition } from './hls/rendition.ts';
import type { Sfu } from './webrtc/sfu.ts';

export interface Reading extends Omit<ConnectionHealth, 'frame_rate' | 'bitrate_kbps'> {
  /** Totals since the source connected. */
  frames: number;
  bytes: number;
}

/** For a feed that passes on what another node measures. */
export const NO_READING: Reading = {
  ...{ frames: 0, bytes: 0, video_codec: 'h264', width: null, height: null },
  ...{ has_audio: false, is_reencoded: false, hints: [] },
};

/** One connected source, a webcam or an encoder, and whatever converts it for viewers. */
export interface Feed {
  read: () => Reading;
  /** What WebRTC viewers consume. Empty while it is being set up or restarted. */
  producers: () => types.Producer[];
  /** A new epoch has begun. It gets nothing from before the next keyframe that arrives. */
  cut: () => void;
  /** Called every second, to mend whatever has crashed or hung. */
  tend: () => void;
  /** Hangs up on the source, and releases everything. */
  close: (reason: EndReason) => void;
}

/** What a feed is given by its broadcast. */
export interface FeedHost {
  /** Where the running epoch's HLS goes. */
  rendition: () => Rendition;
  /** Viewers can now be served. Saying so again is harmless. */
  flowing: () => void;
  /** Ends the broadcast, which closes the feed. */
  end: (reason: EndReason) => void;
}

/** The programs that feeds work with. Either may be missing. */
export interface Tools {
  ffmpeg: Ffmpeg | undefined;
  /** The worker that this source was placed on. */
  sfu: Sfu | undefined;
  log: Logger;
}

/** An ffmpeg that is fed for this many seconds and writes nothing has hung. */
export const HUNG_SECONDS = 15;

export const isTooLarge = ({ width, height }: PictureSize): boolean =>
  Math.max(width, height) > MAX_PICTURE.long || Math.min(width, height) > MAX_PICTURE.short;

import type { EndReason, Hint } from '#protocol/stream/video.ts';
import { HUNG_SECONDS, isTooLarge, type Feed, type FeedHost, type Tools } from '../feed.ts';
import type { Ffmpeg } from '../ffmpeg.ts';
import { readSps, spsOfConfig, type Picture } from '../h264.ts';
import type { Message } from './chunks.ts';
import { startConverter, type Converter, type Plan } from './converter.ts';
import { readTag, type Tag } from './flv.ts';
import type { Publisher } from './session.ts';

/** How much video is studied before conversion starts. Sound gets longer to show itself. */
const STUDY = { withAudioMs: 400, withoutAudioMs: 1000, maxMessages: 500, maxBytes: 8 << 20 };
/** A new WebRTC viewer waits for a keyframe, and nothing can ask an encoder for one. */
const MAX_KEYFRAME_GAP_MS = 4500;
/** A longer step in the encoder's clock is a break in the video. */
const MAX_STEP_MS = 5000;
const MIN_RUN_MS = 1000;

/**
 * The feed of an RTMP encoder. It learns what it is getting from the media alone, as metadata is
 * optional and often wrong.
 */
export function createEncoderFeed(
  host: FeedHost,
  tools: Tools & { ffmpeg: Ffmpeg },
  hangUp: (reason: EndReason) => void,
): Feed & Publisher {
  const reasonsToReencode = new Set<Hint>();
  const totals = { frames: 0, bytes: 0 };
  let videoConfig: Message | undefined;
  let audioConfig: Message | undefined;
  let picture: Picture | undefined;
  let hasAudio = false;
  let studied: { messages: [Message, Tag][]; bytes: number } | undefined = {
    messages: [],
    bytes: 0,
  };
  let lastFrame: { timestampMs: number; shownAtMs: number; keyframeAtMs: number } | undefined;
  let converter: Converter | undefined;
  let convertingSinceMs = -Infinity;
  let progress = { frames: 0, silentSeconds: 0 };

  /** Keeps the old object for an equal configuration, which some encoders send again and again. */
  const newer = (old: Message | undefined, message: Message): Message =>
    old?.payload.equals(message.payload) ? old : message;

  function configureVideo(message: Message, config: Buffer): void {
    try {
      picture = readSps(spsOfConfig(config));
    } catch {
      return host.end('unsupported_video');
    }
    if (isTooLarge(picture)) return host.end('picture_too_large');
    if (!picture.isCommonFormat) reasonsToReencode.add('colour_format');
    videoConfig = newer(videoConfig, message);
  }

  function noteFrame({ timestampMs }: Message, tag: Tag & { kind: 'video' }): void {
    totals.frames++;
    const stepMs = timestampMs - (lastFrame?.timestampMs ?? timestampMs);
    if (stepMs < 0 || stepMs > MAX_STEP_MS) {
      converter?.close();
      lastFrame = undefined;
    }
    // Only B-frames are shown before a frame that was sent earlier. WebRTC cannot play them.
    if (lastFrame && tag.shownAtMs < lastFrame.shownAtMs) reasonsToReencode.add('b_frames');
    const keyframeAtMs = lastFrame?.keyframeAtMs ?? timestampMs;
    if (timestampMs - stepMs - keyframeAtMs > MAX_KEYFRAME_GAP_MS) {
      reasonsToReencode.add('long_keyframe_interval');
    }
    lastFrame = {
      timestampMs,
      shownAtMs: tag.shownAtMs,
      keyframeAtMs: tag.isKeyframe ? timestampMs : keyframeAtMs,
    };
  }

  /** A run can only begin at a keyframe, so this is where a crashed or outdated one is replaced. */
  function reviewConverter(): void {
    if (!videoConfig || performance.now() - convertingSinceMs < MIN_RUN_MS) return;
    const plan: Plan = {
      videoConfig,
      audioConfig: hasAudio ? audioConfig : undefined,
      reencodes: reasonsToReencode.size > 0,
      router: tools.sfu?.router() ?? converter?.plan.router,
    };
    const isUnchanged = (Object.keys(plan) as (keyof Plan)[]).every(
      (key) => plan[key] === converter?.plan[key],
    );
    if (isUnchanged && converter?.isRunning()) return;

    converter?.close();
    if (plan.router?.closed) plan.router = undefined;
    convertingSinceMs = performance.now();
    progress.silentSeconds = 0;
    const rendition = host.rendition();
    converter = startConverter(tools, plan, (fragment) => {
      progress.silentSeconds = 0;
      rendition.add(fragment);
      host.flowing();
    });
  }

  function convert(message: Message, tag: Tag): void {
    const isKeyframe = tag.kind === 'video' && tag.isKeyframe;
    if (isKeyframe) reviewConverter();
    if (tag.kind === 'video' || hasAudio) converter?.write(message, isKeyframe);
  }

  function take(message: Message, tag: Tag): void {
    if (!studied) return convert(message, tag);
    const { messages } = studied;
    if (messages.length === 0 && !(tag.kind === 'video' && tag.isKeyframe)) return;
    messages.push([message, tag]);
    studied.bytes += message.payload.length;
    hasAudio ||= tag.kind === 'audio' && audioConfig !== undefined;

    const studiedMs = message.timestampMs - (messages[0]?.[0].timestampMs ?? 0);
    const isFull = messages.length > STUDY.maxMessages || studied.bytes > STUDY.maxBytes;
    if (studiedMs < (hasAudio ? STUDY.withAudioMs : STUDY.withoutAudioMs) && !isFull) return;
    studied = undefined;
    for (const held of messages) convert(...held);
  }

  return {
    write(message) {
      totals.bytes += message.payload.length;
      const tag = readTag(message);
      if (tag.kind === 'unsupported_video' || tag.kind === 'unsupported_audio') host.end(tag.kind);
      if (tag.kind === 'videoConfig') configureVideo(message, tag.config);
      if (tag.kind === 'audioConfig') audioConfig = newer(audioConfig, message);
      if (tag.kind === 'video') noteFrame(message, tag);
      if (tag.kind === 'video' || tag.kind === 'audio') take(message, tag);
    },
    end: (isDeliberate) => host.end(isDeliberate ? 'stopped' : 'connection_lost'),
    read: () => ({
      ...totals,
      video_codec: 'h264',
      width: picture?.width ?? null,
      height: picture?.height ?? null,
      has_audio: hasAudio,
      is_reencoded: converter?.plan.reencodes ?? false,
      hints: [...reasonsToReencode],
    }),
    producers: () => converter?.producers.filter(({ closed }) => !closed) ?? [],
    cut() {
      if (studied) return void (studied = { messages: [], bytes: 0 });
      // ffmpeg still holds frames of the old epoch. Its successor starts now, so that viewers can
      // be connected when the keyframe comes.
      converter?.close();
      convertingSinceMs = -Infinity;
      reviewConverter();
    },
    tend() {
      const isFed = totals.frames > progress.frames;
      progress = { frames: totals.frames, silentSeconds: progress.silentSeconds + Number(isFed) };
      if (progress.silentSeconds > HUNG_SECONDS) converter?.close();
    },
    close(reason) {
      converter?.close();
      hangUp(reason);
    },
  };
}

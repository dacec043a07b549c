import type { types } from 'mediasoup';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { SentTrack } from '#protocol/stream/webrtc.ts';
import { HUNG_SECONDS, isTooLarge, type Feed, type FeedHost, type Tools } from '../feed.ts';
import type { PictureSize } from '../h264.ts';
import type { Fragment } from '../hls/mp4.ts';
import type { Rendition } from '../hls/rendition.ts';
import { MAX_LAYERS } from './layers.ts';
import { plainCapabilities, startPackager, type Packager } from './packager.ts';
import { endsFrame, sizeIn } from './rtp.ts';
import { refusalOf } from './sfu.ts';

/** A segment can only end at a keyframe, so the browser is asked for one at this length. */
const SEGMENT_SECONDS = 1.5;
/** mediasoup scores a stream from 0 to 10 by its losses. */
const LOSSY_SCORE = 8;

/** A layer that the browser has paused scores 0. */
const isLossy = ({ score }: types.ProducerScore): boolean => score > 0 && score < LOSSY_SCORE;

export interface WebcamFeed extends Feed {
  start: (dtlsParameters: unknown, tracks: SentTrack[]) => Promise<void>;
}

export function checkTracks(tracks: SentTrack[]): void {
  const refuse = (reason: string): Error => streamRefusals.webrtc_invalid({ reason });
  if (tracks.filter(({ kind }) => kind === 'video').length !== 1) {
    throw refuse('send exactly one video track');
  }
  const hasTooMany = ({ kind, rtpParameters: { encodings } }: SentTrack): boolean =>
    Array.isArray(encodings) && encodings.length > (kind === 'video' ? MAX_LAYERS : 1);
  if (tracks.some(hasTooMany))
    throw refuse(`send one encoding of sound, and up to ${MAX_LAYERS} of video`);
}

/** The feed of a browser. Viewers consume its producers as they are, and ffmpeg makes HLS. */
export function createWebcamFeed(
  host: FeedHost,
  { ffmpeg, log }: Tools,
  router: types.Router,
  transport: types.WebRtcTransport,
): WebcamFeed {
  const totals = { frames: 0, bytes: 0 };
  let producers: types.Producer[] = [];
  let codec: 'h264' | 'vp8' = 'h264';
  let size: PictureSize | undefined;
  let meter: { transport: types.Transport; consumer?: types.Consumer } | undefined;
  let packager: Packager | undefined;
  let silentSeconds = 0;
  let hasStarted = false;

  // It fails only once the consumer has closed, and then no keyframe is wanted.
  const requestKeyframe = (): void => void meter?.consumer?.requestKeyFrame().catch(() => {});

  function onFragment(rendition: Rendition, fragment: Fragment): void {
    silentSeconds = 0;
    rendition.add(fragment);
    const seconds = rendition.growing?.seconds ?? 0;
    const hasJustFilled =
      seconds >= SEGMENT_SECONDS && seconds - fragment.seconds < SEGMENT_SECONDS;
    if (codec === 'h264' && (hasJustFilled || seconds > 2 * SEGMENT_SECONDS)) requestKeyframe();
  }

  function keepPackaging(): void {
    if (!ffmpeg || !size || transport.closed || packager?.isRunning()) return;
    silentSeconds = 0;
    const reencodes = codec === 'vp8';
    packager = startPackager({
      ffmpeg,
      log,
      router,
      producers,
      reencodes,
      requestKeyframe,
      onFragment: onFragment.bind(null, host.rendition()),
    });
  }

  function onPacket(packet: Buffer): void {
    totals.bytes += packet.length;
    if (endsFrame(packet)) totals.frames++;
    const next = sizeIn(packet, codec);
    if (!next || (next.width === size?.width && next.height === size.height)) return;
    if (isTooLarge(next)) return host.end('picture_too_large');
    size = next;
    // An encoder keeps the size that it began with, and would stretch a phone that has turned.
    if (codec === 'vp8') packager?.close();
    if (!packager) keepPackaging();
    host.flowing();
  }

  /** Sees every packet of the best layer, which tells the size and the frame rate even without ffmpeg. */
  async function startMeter({ id: producerId }: types.Producer): Promise<void> {
    meter = { transport: await router.createDirectTransport() };
    if (transport.closed) return meter.transport.close();
    const rtpCapabilities = plainCapabilities(router);
    meter.consumer = await meter.transport.consume({ producerId, rtpCapabilities });
    meter.consumer.on('rtp', onPacket);
    requestKeyframe();
  }

  async function produce(dtlsParameters: unknown, tracks: SentTrack[]): Promise<void> {
    checkTracks(tracks);
    const made = await Promise.all(
      tracks.map((track) =>
        // Joining viewers each ask for a keyframe, and a crowd must not get one apiece.
        transport.produce({ ...(track as types.ProducerOptions), keyFrameRequestDelay: 500 }),
      ),
    );
    producers = made.sort((a, b) => b.kind.localeCompare(a.kind));
    const [video] = producers;
    if (video?.rtpParameters.codecs[0]?.mimeType.toLowerCase() === 'video/vp8') codec = 'vp8';
    if (video) await startMeter(video);
    await transport.connect({ dtlsParameters: dtlsParameters as types.DtlsParameters });
  }

  transport.observer.once('close', () =>
    host.end(router.closed ? 'server_restarted' : 'connection_lost'),
  );

  return {
    async start(dtlsParameters, tracks) {
      if (hasStarted) throw streamRefusals.webrtc_invalid({ reason: 'it has already started' });
      hasStarted = true;
      await produce(dtlsParameters, tracks).catch((error: unknown) => {
        host.end('no_video');
        throw refusalOf(error);
      });
    },
    read: () => ({
      ...totals,
      video_codec: codec,
      width: size?.width ?? null,
      height: size?.height ?? null,
      has_audio: producers.length > 1,
      is_reencoded: codec === 'vp8' && ffmpeg !== undefined,
      hints: producers[0]?.score.some(isLossy) ? ['packet_loss'] : [],
    }),
    producers: () => producers,
    cut() {
      // ffmpeg still holds frames of the old epoch.
      packager?.close();
      keepPackaging();
    },
    tend() {
      if (!size) requestKeyframe();
      if (++silentSeconds > HUNG_SECONDS) packager?.close();
      keepPackaging();
    },
    close() {
      transport.close();
      meter?.transport.close();
      packager?.close();
    },
  };
}

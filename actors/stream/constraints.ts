import type { CameraChoice, Quality } from '#machines/stream/camera.machine.ts';

/** What a viewer's own camera is asked for. */
export const VIEWER_CAMERA = {
  width: { min: 320, max: 640 },
  height: { min: 240, max: 480 },
  frameRate: { min: 10, max: 30 },
} as const satisfies MediaTrackConstraints;

const SIZES: Record<Quality, [width: number, height: number]> = {
  '360p': [640, 360],
  '480p': [854, 480],
  '720p': [1280, 720],
  '1080p': [1920, 1080],
};

/** What a model's camera is asked for. A camera that has less gives the best that it has. */
export function cameraConstraints(choice: CameraChoice): MediaTrackConstraints {
  const [width, height] = SIZES[choice.quality];
  return {
    // Both limits are the long side, as a phone held upright swaps the two.
    width: { ideal: width, max: width },
    height: { ideal: height, max: width },
    frameRate: { ideal: 30, max: 30 },
    ...(choice.cameraId ? { deviceId: { exact: choice.cameraId } } : { facingMode: choice.facing }),
  };
}

export function microphoneConstraints(choice: CameraChoice): MediaTrackConstraints {
  return {
    // Keeps tip sounds from the model's own speakers out of the broadcast.
    echoCancellation: true,
    ...(choice.microphoneId && { deviceId: { exact: choice.microphoneId } }),
  };
}

/** The video bit rate that suits a picture: 2.5 Mbit/s at 720p, and less per pixel above it. */
export function bitsPerSecondFor(width: number, height: number): number {
  return Math.round(2_500_000 * ((width * height) / (1280 * 720)) ** 0.75);
}

/** A smaller layer than this is not worth its encoder. */
const SMALLEST_LAYER_SIDE = 180;
/** Below this, a picture is sent as it is. */
const SIMULCAST_FROM_SIDE = 480;

/** The layers in which a picture is sent, smallest first and each twice as high as the last. */
export function layersFor(
  { width, height }: { width: number; height: number },
  limit: { bitsPerSecond: number; layers?: number },
): RTCRtpEncodingParameters[] {
  const side = Math.min(width, height);
  const scales = [4, 2, 1]
    .filter((by) => by === 1 || (side >= SIMULCAST_FROM_SIDE && side / by >= SMALLEST_LAYER_SIDE))
    .slice(-(limit.layers ?? 3));
  const rates = scales.map((by) => bitsPerSecondFor(width / by, height / by));
  const share = Math.min(1, limit.bitsPerSecond / rates.reduce((sum, rate) => sum + rate));
  return scales.map((scaleResolutionDownBy, index) => ({
    scaleResolutionDownBy,
    maxBitrate: Math.round((rates[index] ?? 0) * share),
  }));
}

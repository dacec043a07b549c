import type { ConnectionHealth } from '#protocol/stream/video.ts';
import type { Reading } from './feed.ts';

const WINDOW_SAMPLES = 6;
const LOW_FRAME_RATE = 10;
/** A longer gap between samples means that this process stood still, not that the source did. */
const MAX_GAP_MS = 1500;

/** Turns a feed's running totals into rates. */
export interface HealthMeter {
  /** Takes a reading. It expects one about every second. */
  sample: () => void;
  health: () => ConnectionHealth;
  /** Whether the rates cover enough time to be judged. */
  isSettled: () => boolean;
  /** How long no frame has come. */
  frozenMs: () => number;
}

export function createHealthMeter(read: () => Reading): HealthMeter {
  let samples: { atMs: number; frames: number; bytes: number }[] = [];
  let frozenMs = 0;
  const isSettled = (): boolean => samples.length === WINDOW_SAMPLES;

  return {
    isSettled,
    frozenMs: () => frozenMs,
    sample() {
      const { frames, bytes } = read();
      const atMs = performance.now();
      const last = samples.at(-1);
      const gapMs = atMs - (last?.atMs ?? atMs);
      frozenMs = frames === last?.frames ? frozenMs + Math.min(gapMs, MAX_GAP_MS) : 0;
      samples = [...samples, { atMs, frames, bytes }].slice(-WINDOW_SAMPLES);
    },
    health() {
      const { frames, bytes, hints, ...facts } = read();
      const first = samples[0] ?? { atMs: 0, frames, bytes };
      const seconds = Math.max(1, (performance.now() - first.atMs) / 1000);
      const frameRate = Math.round((frames - first.frames) / seconds);
      return {
        ...facts,
        frame_rate: samples.length > 1 ? frameRate : null,
        bitrate_kbps: Math.round(((bytes - first.bytes) * 8) / 1000 / seconds),
        hints: [
          ...hints,
          ...(facts.has_audio ? [] : ['no_audio' as const]),
          ...(isSettled() && frameRate < LOW_FRAME_RATE ? ['low_frame_rate' as const] : []),
        ],
      };
    },
  };
}

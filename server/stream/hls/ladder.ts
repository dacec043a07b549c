import { Gauge } from 'prom-client';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Epoch } from '../epoch.ts';
import type { Ffmpeg } from '../ffmpeg.ts';
import type { PictureSize } from '../h264.ts';
import type { StreamConfig } from '../settings.ts';
import { Rendition } from './rendition.ts';
import { transcode, type Variant } from './transcoder.ts';

/** By the picture's short side, with the most that each may use. */
const RUNGS = [
  { side: 720, bitsPerSecond: 2_500_000 },
  { side: 480, bitsPerSecond: 1_100_000 },
  { side: 240, bitsPerSecond: 350_000 },
];
/** A rung any closer to the source would cost a core and save little. */
const MAX_SHARE_OF_SOURCE = 0.8;
const MIN_BITS_PER_SECOND = 50_000;
const BASELINE_CODEC = 'avc1.42c01f';
const IDLE_MS = 15 * SECOND;

export const shortSide = ({ width, height }: PictureSize): number => Math.min(width, height);

/** The lower renditions of each epoch, which are made only while someone watches them. */
export interface Ladder {
  /** The short sides on offer for such a source, best first. */
  sidesFor: (source: PictureSize) => number[];
  /** Best first. Empty until the source has a picture. */
  variantsOf: (epoch: Epoch) => Variant[];
  /** Starts the rendition if need be, and keeps it running for a while. */
  watch: (epoch: Epoch, name: string) => Rendition | undefined;
}

interface Running {
  rendition: Rendition;
  watchedAtMs: number;
  stop: () => void;
}

function peakBitrateOf({ listed }: Rendition): number {
  const rates = listed.slice(0, -1).map(({ parts, seconds }) => {
    const bits = parts.reduce((sum, { bytes }) => sum + 8 * bytes.length, 0);
    return Math.ceil(bits / Math.max(seconds, 1 / 3));
  });
  return Math.max(1, ...rates);
}

export function createLadder(
  { jobs, clock, metrics }: Platform,
  ffmpeg: Ffmpeg,
  { maxRenditions, maxTranscoders }: StreamConfig,
): Ladder {
  const running = new Map<string, Running>();

  function rungsBelow(source: PictureSize): typeof RUNGS {
    const fitting = RUNGS.filter(({ side }) => side <= MAX_SHARE_OF_SOURCE * shortSide(source));
    // With fewer renditions, the ones for the slowest connections matter most.
    return fitting.slice(Math.max(0, fitting.length - (maxRenditions - 1)));
  }

  function variantsOf({ source }: Epoch): Variant[] {
    const init = source.growing?.init;
    if (!init) return [];
    const { width, height, codecs } = init;
    const peak = peakBitrateOf(source);
    const lower = rungsBelow(init).map(({ side, bitsPerSecond }) => {
      const scale = side / shortSide(init);
      const fair = Math.max(MIN_BITS_PER_SECOND, Math.round(peak * scale ** 1.5));
      return {
        name: `${side}p`,
        width: 2 * Math.round((width * scale) / 2),
        height: 2 * Math.round((height * scale) / 2),
        bitsPerSecond: Math.min(bitsPerSecond, fair),
        codecs: codecs.replace(/^[^,]+/, BASELINE_CODEC),
      };
    });
    return [{ name: source.name, width, height, codecs, bitsPerSecond: peak }, ...lower];
  }

  function start(epoch: Epoch, variant: Variant, key: string): Running {
    if (running.size >= maxTranscoders) throw streamRefusals.stream_not_ready();
    const { source } = epoch;
    const rendition = new Rendition(variant.name, clock.now);
    rendition.targetSeconds = source.targetSeconds;
    // Well clear of the numbers that an earlier run of this rendition gave out.
    rendition.nextPart = 10 * source.nextPart;
    const stop = transcode(ffmpeg, { source, target: rendition, variant }, () => {
      running.delete(key);
      epoch.off('closed', stop);
      rendition.close();
    });
    epoch.once('closed', stop);
    return { rendition, stop, watchedAtMs: 0 };
  }

  jobs.every(5 * SECOND, 'stream renditions', () => {
    for (const one of running.values()) if (clock.now() - one.watchedAtMs > IDLE_MS) one.stop();
    return Promise.resolve();
  });

  new Gauge({
    name: 'footlight_transcoders',
    help: 'Lower renditions that this process is making.',
    registers: [metrics],
    collect() {
      this.set(running.size);
    },
  });

  return {
    variantsOf,
    sidesFor: (source) => [shortSide(source), ...rungsBelow(source).map(({ side }) => side)],
    watch(epoch, name) {
      if (name === epoch.source.name) return epoch.source;
      const key = `${epoch.name} ${name}`;
      let one = running.get(key);
      if (!one) {
        const variant = variantsOf(epoch).find((each) => each.name === name);
        if (!variant || !epoch.isOpen) return undefined;
        running.set(key, (one = start(epoch, variant, key)));
      }
      one.watchedAtMs = clock.now();
      return one.rendition;
    },
  };
}

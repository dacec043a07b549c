import type { types } from 'mediasoup';
import type { Feed } from '../feed.ts';

export const MAX_LAYERS = 3;

export interface Layer {
  index: number;
  /** The picture's short side. */
  side: number;
}

/** The simulcast layers that a source is sending now, best first. Each is half the one above. */
export function layersOf(feed: Feed): Layer[] {
  const { width, height } = feed.read();
  if (!width || !height) return [];
  const video: types.Producer | undefined = feed.producers()[0];
  const active = video?.score.filter(({ score }) => score > 0).map((one) => one.encodingIdx) ?? [];
  const [best = 0, ...lower] = active.sort((a, b) => b - a);
  return [best, ...lower].map((index) => ({
    index,
    side: Math.round(Math.min(width, height) / 2 ** (best - index)),
  }));
}

/** The best layer within a viewer's wish. The connection's own speed may still choose a lower. */
export function preferredLayers(feed: Feed, quality?: number): types.ConsumerLayers | undefined {
  if (quality === undefined) return undefined;
  return { spatialLayer: layersOf(feed).find(({ side }) => side <= quality)?.index ?? 0 };
}

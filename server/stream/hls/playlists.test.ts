import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mediaPlaylist } from './playlists.ts';
import { Rendition } from './rendition.ts';

const newInit = () => ({ bytes: Buffer.of(1), codecs: 'avc1.42c01f', width: 2, height: 2 });
const numberAfter = (tag, text) => Number(new RegExp(`${tag}[:=]([\\d.]+)`).exec(text)[1]);
const all = (pattern, text) => [...text.matchAll(pattern)].map(([, value]) => Number(value));

const fragments = fc.array(
  fc.record({
    seconds: fc.oneof({ arbitrary: fc.constantFrom(0.03, 0.3, 0.37), weight: 20 }, fc.constant(3)),
    startsWithKeyframe: fc.nat(4).map((draw) => draw === 0),
    isRestart: fc.nat(30).map((draw) => draw === 0),
  }),
  { maxLength: 300, size: 'max' },
);

test('whatever the source does, each playlist is a valid successor of the last', () => {
  const property = fc.property(fragments, (arrivals) => {
    const rendition = new Rendition('source', () => 0);
    const periodOf = new Map();
    let [init, firstSequence] = [newInit(), 0];

    for (const { isRestart, ...fragment } of arrivals) {
      if (isRestart) init = newInit();
      rendition.add({ ...fragment, init, bytes: Buffer.of(2) });
      if (!rendition.has(0)) continue;
      const text = mediaPlaylist(rendition);

      expect(numberAfter('MEDIA-SEQUENCE', text)).toBeGreaterThanOrEqual(firstSequence);
      firstSequence = numberAfter('MEDIA-SEQUENCE', text);
      const segments = all(/^segment(\d+)/gm, text);
      expect(segments).toEqual(segments.map((_, index) => firstSequence + index));
      expect(segments.every((number) => rendition.segment(number))).toBe(true);
      expect(all(/MAP:URI="init(\d+)/g, text).every((number) => rendition.init(number))).toBe(true);
      expect(Math.round(Math.max(...all(/EXTINF:([\d.]+)/g, text)))).toBeLessThanOrEqual(
        numberAfter('TARGETDURATION', text),
      );
      expect(Math.max(...all(/PART:DURATION=([\d.]+)/g, text))).toBeLessThanOrEqual(
        numberAfter('PART-TARGET', text),
      );

      // A player counts discontinuities from the top, and must reach the same number every time.
      for (const number of segments) {
        const above = text.slice(0, text.indexOf(`segment${number}.`));
        const period =
          numberAfter('DISCONTINUITY-SEQUENCE', text) + above.split('DISCONTINUITY\n').length - 1;
        expect(period).toBe(periodOf.get(number) ?? period);
        periodOf.set(number, period);
      }
    }
  });
  fc.assert(property, { seed: 8216, numRuns: 30 });
});

test('an hour without a keyframe keeps under a minute in memory', () => {
  const rendition = new Rendition('source', () => 0);
  const init = newInit();
  for (let part = 0; part < 7200; part++) {
    rendition.add({ init, bytes: Buffer.of(2), seconds: 0.5, startsWithKeyframe: part === 0 });
  }
  expect(rendition.part(7199)).toBeDefined();
  expect(rendition.part(7200 - 120)).toBeUndefined();
});

test('parts that keyframes cut short are listed at their true length', () => {
  const rendition = new Rendition('source', () => 0);
  const init = newInit();
  const parts = [
    [0.05, true],
    [0.05, true],
    [0.3, true],
    [0.1, false],
    [0.3, true],
    [0.3, false],
  ];
  for (const [seconds, startsWithKeyframe] of parts) {
    rendition.add({ init, bytes: Buffer.of(2), seconds, startsWithKeyframe });
  }
  const text = mediaPlaylist(rendition);
  expect(all(/PART:DURATION=([\d.]+)/g, text)).toEqual(parts.map(([seconds]) => seconds));
  expect(all(/EXTINF:([\d.]+)/g, text)).toEqual([0.5]);
});

import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { runOn } from '#server/testing/media.ts';
import { FUZZING, mutationsOf } from '#server/testing/mutations.ts';
import { createMp4Reader, mp4Output } from './mp4.ts';

const hex = (text) => Buffer.from(text, 'hex');
let good;
beforeAll(async () => {
  good = await runOn(
    `ffmpeg -f lavfi -i color=s=32x32:r=10 -f lavfi -i anullsrc -t 1 -g 5 -pix_fmt yuv420p ${mp4Output().join(' ')}`,
  );
});

function read(bytes) {
  const fragments = [];
  createMp4Reader((fragment) => fragments.push(fragment))(bytes);
  return fragments;
}

test('a damaged stream gives sound fragments, or is refused as malformed', () => {
  expect(read(good).length).toBeGreaterThan(2);
  const words = ['00000000', 'ffffffff', '7fffffff', '00000008', '01'].map(hex);
  let refused = 0;
  const property = fc.property(mutationsOf(good, words), (bytes) => {
    let fragments = [];
    try {
      fragments = read(bytes);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      refused++;
    }
    return fragments.every(({ seconds, atSeconds }) => Number.isFinite(seconds + atSeconds));
  });
  fc.assert(property, FUZZING);
  expect(refused).toBeGreaterThan(FUZZING.numRuns / 10);
});

test('a claim past a limit is refused before it takes memory', () => {
  const overwritten = (name, offset, value) => {
    const bytes = Buffer.from(good);
    hex(value).copy(bytes, bytes.indexOf(name) + offset);
    return bytes;
  };
  expect(() => read(overwritten('moov', -4, 'ffffffff'))).toThrow('A box claims');
  expect(() => read(overwritten('trun', 4, '00000000ffffffff'))).toThrow('samples');
  expect(() => read(overwritten('mdhd', 16, '00000000'))).toThrow('no clock');
  const filler = Buffer.concat([hex('00000008'), Buffer.from('free')]);
  expect(() => read(Buffer.concat(Array(100).fill(filler)))).toThrow('no picture');
});

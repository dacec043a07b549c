import { expect, test } from 'vitest';
import { bitsPerSecondFor, cameraConstraints, VIEWER_CAMERA, layersFor } from './constraints.ts';

const choice = { cameraId: null, microphoneId: null, facing: 'user', quality: '720p' };

test("a viewer's camera is asked for 320x240 to 640x480, at 10 to 30 frames a second", () => {
  expect(VIEWER_CAMERA).toEqual({
    width: { min: 320, max: 640 },
    height: { min: 240, max: 480 },
    frameRate: { min: 10, max: 30 },
  });
});

test("a model's camera is asked for up to 1920x1080, with no minimum", () => {
  const { width, height } = cameraConstraints({ ...choice, quality: '1080p' });
  expect([width, height]).toEqual([
    { ideal: 1920, max: 1920 },
    { ideal: 1080, max: 1920 },
  ]);
});

test('a chosen camera is demanded, so that the browser never opens another', () => {
  expect(cameraConstraints({ ...choice, cameraId: 'usb' })).toMatchObject({
    deviceId: { exact: 'usb' },
  });
  expect(cameraConstraints({ ...choice, facing: 'environment' })).toMatchObject({
    facingMode: 'environment',
  });
});

test('the bit rate follows the number of pixels, upright or not', () => {
  expect([bitsPerSecondFor(1280, 720), bitsPerSecondFor(720, 1280)]).toEqual([
    2_500_000, 2_500_000,
  ]);
  expect(bitsPerSecondFor(1920, 1080)).toBeCloseTo(4_600_000, -5);
});

test.each([
  [640, 360, [1]],
  [854, 480, [2, 1]],
  [720, 1280, [4, 2, 1]],
])('sends %ix%i in layers that together stay within the limit', (width, height, scales) => {
  const layers = layersFor({ width, height }, { bitsPerSecond: 900_000 });
  expect(layers.map((layer) => layer.scaleResolutionDownBy)).toEqual(scales);
  expect(layers.reduce((sum, layer) => sum + layer.maxBitrate, 0)).toBeLessThan(900_003);
});

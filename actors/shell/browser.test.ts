import { expect, it } from 'vitest';
import { readUserAgent } from './browser.ts';

const android = (model) =>
  `Mozilla/5.0 (Linux; Android 12; ${model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36`;

it('reads the name, version and platform', () => {
  expect(
    readUserAgent('Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0'),
  ).toMatchObject({ name: 'Firefox', version: '128.0', platform: 'desktop' });
  expect(readUserAgent(android('Pixel 7'))).toMatchObject({ name: 'Chrome', platform: 'mobile' });
});

it.each([
  ['SM-J730F', true],
  ['SM-A125F', true],
  ['SM-A546B', false],
  ['SM-S918B', false],
  ['Pixel 7', false],
])('takes %s for a low-end Samsung: %s', (model, expected) =>
  expect(readUserAgent(android(model)).isLowEndSamsung).toBe(expected),
);

it('survives a browser that says nothing', () => {
  expect(readUserAgent('')).toMatchObject({ name: 'unknown', isLowEndSamsung: false });
});

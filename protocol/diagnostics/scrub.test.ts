import { expect, test } from 'vitest';
import { scrub } from './scrub.ts';

test.each([
  ['GET /live.m3u8?token=abc failed', 'GET /live.m3u8 failed'],
  ['“see you at eight” is not allowed', '[quote] is not allowed'],
  ['password: hunter2 and Bearer abc', 'password [secret] and Bearer [secret]'],
  [`sent ${'a1'.repeat(16)} to ada@example.com`, 'sent [secret] to [address]'],
  ['card 4111 1111 1111 1111', 'card [number]'],
  ['Are you sure? You need 5 tokens.', 'Are you sure? You need 5 tokens.'],
])('%s is kept as %s', (text, kept) => {
  expect(scrub(text)).toBe(kept);
});

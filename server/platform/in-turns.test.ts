import { expect, it } from 'vitest';
import { sharedRead } from './in-turns.ts';

it('shares a read only with those who asked before it began, and survives a failure', async () => {
  const reads = [];
  const ask = sharedRead(
    (question) => new Promise((resolve, reject) => reads.push({ question, resolve, reject })),
  );
  const early = Promise.allSettled([ask('a'), ask('a'), ask('b')]);
  await expect.poll(() => reads.map(({ question }) => question)).toEqual(['a', 'b']);
  const late = Promise.all([ask('a'), ask('a')]);

  reads[0].reject('failed');
  reads[1].resolve('other');
  expect((await early).map(({ reason, value }) => reason ?? value)).toEqual([
    'failed',
    'failed',
    'other',
  ]);
  await expect.poll(() => reads).toHaveLength(3);
  reads[2].resolve('fresh');
  expect(await late).toEqual(['fresh', 'fresh']);
  expect(reads).toHaveLength(3);
});

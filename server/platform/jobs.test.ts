import { sql } from 'kysely';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { startTestSite } from '#server/testing/site.ts';
import { findWorkIn } from './db/find-work.ts';
import { createJobs } from './jobs.ts';

test('the timer runs a job with cues only when one finds work, or when they cannot be read', async () => {
  const site = await startTestSite();
  const jobs = createJobs(pino({ level: 'silent' }), findWorkIn(site.platform.db.root));
  onTestFinished(async () => {
    await jobs.stop();
    await site.stop();
  });
  const runs = { plain: 0, cued: 0, waiting: 0 };
  const add = (name) => jobs.every(5, name, async () => runs[name]++);
  const nothing = () => sql`select where false`;
  let cue = nothing;
  add('plain');
  add('cued').onlyWhen(nothing, () => cue());
  const waiting = add('waiting').onlyWhen(nothing);
  jobs.start();

  await expect.poll(() => runs.plain).toBeGreaterThan(20);
  expect(runs).toMatchObject({ cued: 0, waiting: 0 });
  cue = () => sql`select where ${true}`;
  await expect.poll(() => runs.cued).toBeGreaterThan(2);
  expect(runs.waiting).toBe(0);
  await waiting.run();
  expect(runs.waiting).toBe(1);
  cue = () => sql`select from no_such_table`;
  await expect.poll(() => runs.waiting).toBeGreaterThan(1);
});

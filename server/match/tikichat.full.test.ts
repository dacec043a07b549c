import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';
import { linkRoutes } from '#protocol/stream/links.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { codeOf } from '#server/testing/shows.ts';
import { startTestSite } from '#server/testing/site.ts';

let site, db;
beforeAll(async () => {
  site = await startTestSite();
  db = site.platform.db.root;
});
afterEach(() => site.advance(MINUTE).then(() => site.advance(MINUTE)));
afterAll(() => site.stop());

const adult = (fields = {}) => site.member({ compliance_status: 'approved', ...fields });
const next = (member, body = {}) => member.call(tikichatRoutes.next, { body });

test('only those cleared for the camera join, and a model is not met from a blocked place', async () => {
  expect(await codeOf(next(await site.member()))).toBe('not_cleared');
  expect(await codeOf(next(await adult({ age_verified_at: null })))).toBe(
    'age_verification_required',
  );
  await next(await site.model({ blocked_countries: ['DE'] }));
  expect(await next(await adult())).toMatchObject({ match: null, isWaiting: true });
});

test('nobody watches before their own picture arrives, and a silent match ends by itself', async () => {
  const [ada, bob] = [await adult(), await adult()];
  await next(ada, { gender: 'f', filterGenderList: ['m'] });
  const { match } = await next(bob, { gender: 't' });
  expect(match).toMatchObject({ username: ada.user.username, receiveLink: null });
  const params = { kind: 'tikichat', id: (await ada.call(tikichatRoutes.data, {})).match.sendLink };
  await ada.call(linkRoutes.open, { params });
  const { rtpCapabilities } = await bob.call(linkRoutes.capabilities, {});
  expect(await codeOf(bob.call(linkRoutes.receive, { params, body: { rtpCapabilities } }))).toBe(
    'connection_gone',
  );
  await site.advance(21_000);
  expect(await bob.call(tikichatRoutes.data, {})).toMatchObject({ match: null, isWaiting: false });
});

test('a report needs one’s own match, ends it, and opens a case with the picture', async () => {
  const [ada, bob, eve] = [await adult(), await adult(), await adult()];
  await next(ada);
  const { match } = await next(bob);
  const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const report = (who, stillBase64) =>
    codeOf(who.call(tikichatRoutes.report, { body: { match, stillBase64 } }));
  expect(await report(eve, null)).toBe('match_not_found');
  expect(await report(ada, btoa('<svg/>'))).toBe('still_invalid');
  expect(await report(ada, picture.toString('base64'))).toBe('ok');
  expect((await bob.call(tikichatRoutes.data, {})).match).toBeNull();

  await site.advance(MINUTE);
  await next(ada);
  expect((await next(bob)).match).toBeNull();
  await db.insertInto('match_bans').values({ user_id: bob.user.id, report_id: 'any' }).execute();
  expect(await codeOf(next(bob))).toBe('BANNED');
});

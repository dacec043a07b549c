import { afterAll, beforeAll, test } from 'vitest';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { proveShowIsClosed } from '#server/testing/closed-show.ts';
import { goLiveNumbered } from '#server/testing/numbered-video.ts';
import { startTestSite } from '#server/testing/site.ts';
import { startVideoBrowser } from '#server/testing/video-tabs.ts';
import { memberWith, startPrivate } from '#server/testing/video.ts';
import { launchOptions } from '../../e2e/support/chromium.ts';

let site, chrome;
beforeAll(async () => {
  site = await startTestSite();
  chrome = await startVideoBrowser(site.url, launchOptions);
});
afterAll(() => Promise.all([chrome?.close(), site?.stop()]));

test('no frame of a private from OBS reaches an outsider by any path, during it or after', async () => {
  const model = await site.model({ flags: ['dvr'] });
  const buyer = await memberWith(site, 1000);
  const params = { username: model.user.username };
  await proveShowIsClosed(
    { site, chrome },
    {
      ...{ model, buyer, painted: await goLiveNumbered(model) },
      start: () => startPrivate(site, model, buyer),
      end: () => buyer.call(privateRoutes.end, { params }),
    },
  );
});

import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { connectClient } from '#server/platform/client.ts';
import { startNginx } from '#server/testing/nginx.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import {
  decodeHls,
  goLive,
  hlsFile,
  memberWith,
  outcomeOf,
  play,
  sellTicket,
} from '#server/testing/video.ts';

test('behind the documented proxy, a public token opens nothing of a ticket show', async () => {
  const [port, proxyPort] = [await getPort(), await getPort()];
  const url = `http://127.0.0.1:${proxyPort}`;
  const env = { FOOTLIGHT_URL: url, FOOTLIGHT_TRUSTED_PROXIES: '127.0.0.1' };
  const site = await startTestSite({ port, env });
  onTestFinished(site.stop);
  onTestFinished(await startNginx(proxyPort, port));
  await expect
    .poll(async () => (await fetch(`${url}/healthz`)).headers.get('server'))
    .toMatch('nginx');

  const [model, holder, guest] = [
    await site.model(),
    await memberWith(site, 50),
    await connectClient(url),
  ];
  await goLive(model);
  await joinRoom({ url }, holder, model.user.username);
  const start = await sellTicket(site, model, holder);
  const before = (await play(guest, model)).hls_url;
  expect(before).toMatch(url);
  const addresses = (hlsUrl) => [
    hlsUrl,
    ...['live.m3u8', 'init0.mp4', 'segment0.m4s'].map((name) => hlsFile(hlsUrl, name)),
  ];
  const outcomes = (hlsUrl) => Promise.all(addresses(hlsUrl).map(outcomeOf));
  expect(await outcomes(before)).toEqual(Array(4).fill('ok'));

  await start();
  // The holder asks first, so that a proxy that kept their answers would have them to give.
  const during = (await play(holder, model)).hls_url;
  expect(await outcomes(during)).toEqual(Array(4).fill('ok'));
  expect(await outcomes(before)).toEqual(Array(4).fill('show_in_progress'));
  await expect(play(guest, model)).rejects.toMatchObject({ code: 'show_in_progress' });
  expect((await decodeHls(during)).distinctPictures).toBeGreaterThan(15);
});

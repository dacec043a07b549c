import { readFileSync } from 'node:fs';
import { connect } from 'node:tls';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { makeCertificate } from '#server/testing/certificate.ts';
import { startCoturn } from '#server/testing/coturn.ts';
import { startTestSite } from '#server/testing/site.ts';
import { decodeHls, goLive, play, untilStatus } from '#server/testing/video.ts';
import { startVideoBrowser } from '#server/testing/video-tabs.ts';
import { launchOptions } from '../e2e/support/chromium.ts';

test('OBS publishes over RTMPS, and an encoder still set to RTMP keeps working', async () => {
  const { cert, key } = await makeCertificate();
  const env = { FOOTLIGHT_RTMPS_CERTIFICATE: cert, FOOTLIGHT_RTMPS_KEY: key };
  const site = await startTestSite({ env });
  onTestFinished(site.stop);
  const [secure, plain] = [await site.model(), await site.model()];
  const { server } = (await secure.call(broadcastRoutes.settings, {})).obs;
  expect(server).toMatch(/^rtmps:/);

  const probe = connect({ host: '127.0.0.1', port: new URL(server).port, ca: readFileSync(cert) });
  await once(probe, 'secureConnect');
  probe.destroy();

  await goLive(secure);
  await goLive(plain, { server: server.replace('rtmps', 'rtmp') });
  const { hls_url } = await play(await site.guest(), secure);
  expect((await decodeHls(hls_url)).distinctPictures).toBeGreaterThan(15);
});

test('a certificate that cannot be read stops the start, by name', async () => {
  const env = { FOOTLIGHT_RTMPS_CERTIFICATE: '/nowhere/cert.pem' };
  await expect(startTestSite({ env })).rejects.toThrow(/ENOENT.*FOOTLIGHT_RTMPS_CERTIFICATE/);
});

/** Runs in the tab. It makes the browser act as behind a firewall that lets only the relay by. */
function useOnlyRelays() {
  const Native = window.RTCPeerConnection;
  window.connections = [];
  window.RTCPeerConnection = class extends Native {
    constructor(config) {
      super({ ...config, iceTransportPolicy: 'relay' });
      window.connections.push(this);
    }
  };
}

async function relayProtocolInUse() {
  const stats = await window.connections.at(-1).getStats();
  const transport = [...stats.values()].find(({ type }) => type === 'transport');
  return stats.get(stats.get(transport.selectedCandidatePairId).localCandidateId).relayProtocol;
}

test.each(['udp', 'tcp'])(
  'a webcam and its viewer who can reach only the documented relay, over %s, get through',
  async (protocol) => {
    const secret = 'a-relay-secret-for-this-test';
    const url = `turn:127.0.0.1:${await startCoturn(secret)}?transport=${protocol}`;
    const env = { FOOTLIGHT_TURN_URLS: url, FOOTLIGHT_TURN_SECRET: secret };
    const site = await startTestSite({ env });
    onTestFinished(site.stop);
    const chrome = await startVideoBrowser(site.url, launchOptions);
    onTestFinished(chrome.close);

    const model = await site.model();
    const [webcam, viewer] = [
      await chrome.openTab(model),
      await chrome.openTab(await site.guest()),
    ];
    for (const { page } of [webcam, viewer]) await page.evaluate(useOnlyRelays);
    await webcam.publish({ codec: 'video/H264', audio: false });
    await untilStatus(model, 'online');
    await viewer.watch(model.user.username);
    await expect.poll(async () => (await viewer.seen()).frames).toBeGreaterThan(20);
    for (const { page } of [webcam, viewer])
      expect(await page.evaluate(relayProtocolInUse)).toBe(protocol);
  },
);

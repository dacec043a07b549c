import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { startAlertsStandIn } from '#server/demo/stand-ins/alerts.ts';
import { examineSite } from './doctor.ts';

test('the doctor passes what works, and says how to mend what does not', async () => {
  const dataPath = mkdtempSync(join(tmpdir(), 'doctor-'));
  const [catcher, standIn, squatter] = [
    await startMailCatcher(),
    await startAlertsStandIn(() => {}),
    createServer(),
  ];
  onTestFinished(() => rmSync(dataPath, { recursive: true }));
  const [port, rtmpPort, webrtcPort] = [await getPort(), await getPort(), await getPort()];
  const env = {
    ...standIn.env,
    FOOTLIGHT_URL: `http://127.0.0.1:${port}`,
    FOOTLIGHT_SECRET: 'a secret for tests, and nowhere else',
    FOOTLIGHT_SMTP_URL: catcher.smtpUrl,
    FOOTLIGHT_MEDIA_HOST: '127.0.0.1',
    FOOTLIGHT_RTMP_PORT: `${rtmpPort}`,
    FOOTLIGHT_WEBRTC_PORT: `${webrtcPort}`,
  };
  async function findings(level, changes = {}) {
    const found = {};
    for await (const one of examineSite(dataPath, port, { ...env, ...changes }))
      if (one.level === level) found[one.name] = one.text;
    return found;
  }

  expect(await findings('fault')).toEqual({});
  expect(await findings('warning')).toMatchObject({
    'WebRTC address': expect.stringContaining('FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS'),
  });

  await once(squatter.listen(rtmpPort, '127.0.0.1'), 'listening');
  onTestFinished(() => void squatter.close());
  await Promise.all([catcher.close(), standIn.close()]);
  expect(
    await findings('fault', { FOOTLIGHT_SECRET: '', FOOTLIGHT_FFMPEG: join(dataPath, 'none') }),
  ).toEqual({
    Settings: expect.stringContaining('FOOTLIGHT_SECRET is not set'),
    [`Port ${rtmpPort}`]: expect.stringContaining('FOOTLIGHT_RTMP_PORT'),
    ffmpeg: expect.stringContaining('Install ffmpeg'),
    Mail: expect.stringContaining('FOOTLIGHT_SMTP_URL'),
    'Text messages': expect.stringContaining('cannot be reached'),
  });
});

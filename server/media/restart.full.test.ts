import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { connectClient } from '#server/platform/client.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';
import {
  jpeg,
  runOn,
  sendBytes,
  startUpload,
  TUS_HEADERS,
  untilProcessed,
} from '#server/testing/media.ts';

test(
  'a half-sent file and a half-processed one both outlive a crash',
  { timeout: 300_000 },
  async () => {
    const storage = await createStorage('embedded');
    const start = (port: number) =>
      footlight(['demo', '--port', port, '--data', storage.dataPath], {
        FOOTLIGHT_DEMO_ROOMS: '0',
      });
    const port = await getPort();
    let server = start(port);
    onTestFinished(async () => {
      server.process.kill('SIGKILL');
      await server.ended;
      await storage.remove();
    });
    const [photo, video] = await Promise.all([
      jpeg(),
      runOn('ffmpeg -f lavfi -i testsrc2=s=1280x720:d=6 -preset ultrafast OUT.mp4'),
    ]);
    const model = await connectClient(await server.ready());
    await model.logIn('demo_model', DEMO_PASSWORD);

    const halfSent = await startUpload(model, photo.length, 'photo.jpg');
    await sendBytes(model, halfSent, 0, photo.subarray(0, 1000));
    const halfProcessed = await startUpload(model, video.length, 'video.mp4');
    await sendBytes(model, halfProcessed, 0, video);
    const scratch = () => readdir(join(storage.dataPath, 'uploads'), { recursive: true });
    await expect
      .poll(scratch, { interval: 10 })
      .toContainEqual(expect.stringMatching(/\.work\/full$/));
    server.process.kill('SIGKILL');
    await server.ended;

    server = start(port);
    await server.ready();
    const head = await model.fetch(halfSent, { method: 'HEAD', headers: TUS_HEADERS });
    expect(head.headers.get('upload-offset')).toBe('1000');
    await sendBytes(model, halfSent, 1000, photo.subarray(1000));
    for (const address of [halfSent, halfProcessed])
      expect((await untilProcessed(model, address)).status).toBe('ready');
    expect(await scratch()).toEqual([]);
  },
);

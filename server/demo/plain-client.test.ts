import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';

// What a program written against the published interface does. It imports nothing from
// protocol/, so renaming a path, field or event there cannot go unnoticed.

let storage, demo, origin;
beforeAll(async () => {
  storage = await createStorage('embedded');
  const port = await getPort();
  demo = footlight(['demo', '--port', port, '--data', storage.dataPath], {
    FOOTLIGHT_DEMO_ROOMS: '1',
  });
  await demo.ready();
  origin = `http://127.0.0.1:${port}`;
});
afterAll(async () => {
  demo.process.kill();
  await demo.ended;
  await storage.remove();
});

async function logIn(username) {
  const cookies = [];
  const headers = {};
  async function api(path, body) {
    const response = await fetch(`${origin}/api/v1/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...headers,
        cookie: cookies.join('; '),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(body),
    });
    cookies.push(...response.headers.getSetCookie().map((line) => line.split(';')[0]));
    return response.json();
  }
  headers['X-CSRF-Token'] = (await api('site_config')).csrf;
  expect(await api('auth/login', { username, password: 'footlight-demo' })).toMatchObject({
    status: 1,
  });
  return api;
}

async function authorize(url, token) {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const frames = [];
  socket.on('message', (data) => frames.push(JSON.parse(data)));
  await once(socket, 'open');
  const send = (...frame) => socket.send(JSON.stringify(frame));
  const next = async (name) => {
    await expect.poll(() => frames.map(([event]) => event)).toContain(name);
    return frames.find(([event]) => event === name)[1];
  };
  send('v3.authorize', { token, version: 'any' });
  expect(await next('v3.authorize.success')).toMatchObject({ success: true });
  expect(frames[0][0]).toBe('v3.client.version');
  return { send, next };
}

test('a plain client finds a room, chats and tips', async () => {
  const api = await logIn('demo_member');
  const { user, tokens } = await api('user/current');
  const lobby = await authorize(`${origin.replace('http', 'ws')}/ws`, user.node_token);
  lobby.send('v3.lobby.discover', { room: 'demo_live' });
  const room = await authorize((await lobby.next('v3.lobby.discovered')).url, user.node_token);

  room.send('v3.chat.message', { message: 'Hello' });
  expect(await room.next('v3.chat.message')).toMatchObject({
    username: 'demo_member',
    message: 'Hello',
    tokens: 1000,
  });

  expect(await api('tip/demo_live', { amount: 7, comment: 'Bravo' })).toMatchObject({ status: 1 });
  expect(await room.next('v3.tip.received')).toMatchObject({
    tokens: 7,
    sender_name: 'demo_member',
    receiver_name: 'demo_live',
    comment: 'Bravo',
  });
  expect(await lobby.next('v3.token.update')).toMatchObject({
    tokens: tokens - 7,
    token_change: -7,
  });
  expect(await api('tip/demo_live', { amount: tokens })).toMatchObject({
    status: 0,
    errorType: 'not_enough_tokens',
  });
});

test('an ordinary player can read the playlist, without cookies', async () => {
  const { stream } = await (await logIn('demo_member2'))('chat/react/demo_live');
  const flags = ['-v', 'error', '-show_entries', 'stream=codec_name', '-of', 'csv=p=0'];
  const { stdout } = await promisify(execFile)('ffprobe', [...flags, stream.hls_url]);
  expect(stdout).toMatch(/h264[^]*aac|aac[^]*h264/);
});

test('a model gets OBS settings, and a member a checkout link', async () => {
  const { obs } = await (await logIn('demo_model'))('video/streamer_settings');
  expect(obs).toMatchObject({
    server: expect.stringMatching(/^rtmp:\/\//),
    stream_key: expect.any(String),
  });

  const { products } = await (await logIn('demo_broke'))('billing/products', {});
  expect(await (await fetch(products.credit[0].biller_link)).text()).toMatch(/Approve[^]*Decline/);
});

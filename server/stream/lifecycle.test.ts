import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { broadcastRoutes, playRoutes } from '#protocol/stream/routes.ts';
import { fingerprint } from '#server/platform/signer.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { startTestSite } from '#server/testing/site.ts';
import {
  broadcastOf,
  connectObs,
  decodeHls,
  goLive,
  hlsFile,
  outcomeOf,
  play,
  untilStatus,
} from '#server/testing/video.ts';

describe.each(SOME_ENGINES)('on %s', (engine) => {
  let site;
  beforeAll(async () => {
    site = await startTestSite({
      engine,
      env: { FOOTLIGHT_MAX_CONNECTIONS_PER_VIEWER: '2', FOOTLIGHT_TRUSTED_PROXIES: '127.0.0.1' },
    });
  });
  afterAll(() => site.stop());

  const change = ({ user }, fields) =>
    site.platform.db.transaction((tx) => site.account.updateUser(tx, user.id, fields));
  const statusOf = async ({ user }) =>
    (await site.stream.statusOf(site.platform.db.root, user.id)).status;
  const eventsOf = (channel, name) =>
    site.platform.db.root
      .selectFrom('events')
      .select('payload')
      .where('channel', '=', channel)
      .where('name', '=', name)
      .orderBy('seq')
      .execute();

  describe("a room's video", () => {
    test('goes online, tells the model and the room, and goes offline at once on a stop', async () => {
      const model = await site.model();
      const obs = await goLive(model);
      const stream = await play(await site.guest(), model);
      await obs.stop();
      await untilStatus(model, 'offline');

      const told = await eventsOf(`user:${model.user.id}`, 'v3.stream.ingest_info');
      expect(told.map(({ payload }) => payload.broadcast.video_status)).toEqual([
        'starting',
        'online',
        'offline',
      ]);
      expect(await eventsOf(`room:${model.user.id}`, 'v3.preloader.start')).toMatchObject([
        { payload: { stream_name: stream.stream_name } },
      ]);
      const settings = await model.call(broadcastRoutes.settings, {});
      expect(settings).toMatchObject({
        streaming_tech: 'obs',
        broadcast: { last_end: { reason: 'stopped' } },
      });
      expect(JSON.stringify([told, stream])).not.toContain(settings.obs.stream_key);
      await expect(play(model, model)).rejects.toMatchObject({ code: 'stream_offline' });
    });

    test('waits 30 seconds for a dropped encoder, whose return is a new epoch', async () => {
      const model = await site.model();
      const first = await goLive(model);
      const before = await play(model, model);
      const { live_since } = await broadcastOf(model);
      await first.crash();
      await untilStatus(model, 'reconnecting');

      const second = await goLive(model);
      const after = await play(model, model, before.token);
      expect(after.stream_name).not.toBe(before.stream_name);
      expect(await outcomeOf(before.hls_url)).toBe('stream_offline');
      expect(await outcomeOf(after.hls_url)).toBe('ok');
      expect(await broadcastOf(model)).toMatchObject({ live_since });
      await site.advance(100_000);
      expect((await broadcastOf(model)).live_seconds).toBeGreaterThanOrEqual(100);

      await second.crash();
      await untilStatus(model, 'reconnecting');
      await site.advance(30_000);
      expect(await statusOf(model)).toBe('offline');
    });

    test('notices a frozen encoder, and takes the same key again', async () => {
      const model = await site.model();
      (await goLive(model)).freeze();
      await expect
        .poll(() => broadcastOf(model), { timeout: 60_000 })
        .toMatchObject({ video_status: 'reconnecting', last_end: { reason: 'no_video' } });
      await goLive(model);
    });

    test('keeps exactly one of three racing broadcasts, and tells the others why', async () => {
      const model = await site.model();
      const all = await Promise.all([1, 2, 3].map(() => connectObs(model)));
      await expect.poll(() => all.filter((obs) => obs.isRunning())).toHaveLength(1);
      for (const loser of all.filter((obs) => !obs.isRunning())) {
        expect(await loser.exited).toContain('already live from another source');
      }
      await untilStatus(model, 'online');
      expect(
        (await decodeHls((await play(model, model)).hls_url)).distinctPictures,
      ).toBeGreaterThan(20);
      expect(await broadcastOf(model)).toMatchObject({
        video_status: 'online',
        last_refused: { reason: 'already_live' },
      });
    });

    test('is not forwarded while its lease cannot be renewed, and resumes afterwards', async () => {
      const model = await site.model();
      await goLive(model);
      const { hls_url } = await play(model, model);
      await site.platform.db.root.schema
        .alterTable('transmissions')
        .renameColumn('health', 'away')
        .execute();
      site.platform.log.level = 'silent';
      try {
        await expect.poll(() => outcomeOf(hls_url)).toBe('stream_not_ready');
      } finally {
        await sql`alter table transmissions rename column away to health`.execute(
          site.platform.db.root,
        );
        site.platform.log.level = 'error';
      }
      await expect.poll(() => outcomeOf(hls_url)).toBe('ok');
    });
  });

  describe('a stream key', () => {
    test('must be the whole, current key of an approved model', async () => {
      const [model, other] = [await site.model(), await site.model()];
      const { stream_key } = (await other.call(broadcastRoutes.settings, {})).obs;
      const borrowed = stream_key.replace(`_${other.user.id}_`, `_${model.user.id}_`);
      for (const wrong of ['nonsense', borrowed]) {
        expect(await (await connectObs(model, { stream_key: wrong })).exited).toContain(
          'key is wrong',
        );
      }
      const applicant = await site.model({ compliance_status: 'pending' });
      expect(await (await connectObs(applicant)).exited).toContain('not approved');
      await expect(applicant.call(broadcastRoutes.openWebcam, { body: {} })).rejects.toMatchObject({
        code: 'may_not_broadcast',
      });
      await expect((await site.member()).call(broadcastRoutes.settings, {})).rejects.toMatchObject({
        code: 'forbidden',
      });
      expect(await broadcastOf(model)).toMatchObject({ video_status: 'offline', last_end: null });
    });

    test('stops working when it is rotated, even in mid-broadcast', async () => {
      const model = await site.model();
      const { obs: old } = await model.call(broadcastRoutes.settings, {});
      const obs = await goLive(model);
      const { broadcast } = await model.call(broadcastRoutes.rotateKey, {});
      expect(broadcast).toMatchObject({
        video_status: 'offline',
        last_end: { reason: 'key_rotated' },
      });
      await obs.exited;
      expect(await (await connectObs(model, old)).exited).toContain('key is wrong');
      await goLive(model);
    });

    test('is replaced by a password reset, as whoever had the account has seen it', async () => {
      const model = await site.model();
      const { obs: old } = await model.call(broadcastRoutes.settings, {});
      const obs = await goLive(model);
      const { db, clock } = site.platform;
      const link = {
        token_hash: fingerprint('mailed'),
        user_id: model.user.id,
        expires_at: clock.date(3_600_000),
      };
      await db.root
        .insertInto('mailed_links')
        .values({ ...link, purpose: 'reset_password' })
        .execute();

      await model.call(accountRoutes.resetPassword, {
        body: { token: 'mailed', password: 'a new password' },
      });
      await obs.exited;
      expect(await (await connectObs(model, old)).exited).toContain('key is wrong');
    });

    test('is cut off when its model is suspended', async () => {
      const model = await site.model();
      const obs = await goLive(model);
      await change(model, { suspended_until: site.platform.clock.date(3_600_000) });
      await obs.exited;
      await expect.poll(() => statusOf(model)).toBe('offline');
    });
  });

  describe('a play token', () => {
    test('serves a viewer who moves between networks, but not a crowd that shares the link', async () => {
      const [model, viewer] = await Promise.all([site.model(), site.member()]);
      await goLive(model);
      const { hls_url, token } = await play(viewer, model);
      const from = async (host) => {
        const answer = await fetch(hls_url, {
          headers: { 'x-forwarded-for': `203.0.113.${host}` },
        });
        return answer.ok ? 'plays' : (await answer.json()).errorType;
      };
      await expect.poll(() => from(1)).toBe('plays');
      expect([await from(2), await from(3), await from(1)]).toEqual([
        'plays',
        'play_token_invalid',
        'plays',
      ]);
      await play(viewer, model, token);
      expect(await from(3)).toBe('plays');
    });

    test('lasts a minute, or as long as it is used or renewed', async () => {
      const model = await site.model();
      await goLive(model);
      await outcomeOf((await play(model, model)).hls_url);
      const [idler, user, renewer] = await Promise.all([
        site.member(),
        site.guest(),
        site.member(),
      ]);
      const [idle, used, renewed] = await Promise.all(
        [idler, user, renewer].map((one) => play(one, model)),
      );

      for (let step = 0; step < 4; step++) {
        await site.advance(25_000);
        expect(await outcomeOf(used.hls_url)).toBe('ok');
        expect((await play(renewer, model, renewed.token)).hls_url).toBe(renewed.hls_url);
      }
      expect(await outcomeOf(renewed.hls_url)).toBe('ok');
      expect((await play(user, model, idle.token)).token).not.toBe(idle.token);
      expect(await outcomeOf(idle.hls_url)).toBe('play_token_invalid');
      expect(await outcomeOf(used.hls_url.replace(used.token, `${used.token}x`))).toBe(
        'play_token_invalid',
      );
    });

    test.each([
      ['play_token_invalid', (viewer) => viewer.call(accountRoutes.logout, {})],
      [
        'suspended',
        (viewer) => change(viewer, { suspended_until: site.platform.clock.date(3_600_000) }),
      ],
      ['age_verification_required', (viewer) => change(viewer, { age_verified_at: null })],
      ['room_not_found', (_viewer, model) => change(model, { blocked_countries: ['DE'] })],
    ])('is refused with %s from the very next request', async (code, revoke) => {
      const [model, viewer] = [await site.model(), await site.member()];
      await goLive(model);
      const { hls_url, token } = await play(viewer, model);
      const urls = [
        hls_url,
        ...['live.m3u8', 'init0.mp4', 'segment0.m4s', 'part0.m4s'].map((name) =>
          hlsFile(hls_url, name),
        ),
      ];
      expect(await Promise.all(urls.map(outcomeOf))).toEqual(urls.map(() => 'ok'));

      await revoke(viewer, model);
      expect(await Promise.all(urls.map(outcomeOf))).toEqual(urls.map(() => code));
      await expect(
        viewer.call(playRoutes.watch, { body: { token, rtpCapabilities: {} } }),
      ).rejects.toMatchObject({ code });
      expect(await outcomeOf((await play(model, model)).hls_url)).toBe('ok');
    });

    test('asks the access function once for many parts', async () => {
      const [model, viewer] = [await site.model(), await site.member()];
      await goLive(model);
      const { hls_url } = await play(viewer, model);
      await outcomeOf(hls_url);
      let asked = 0;
      site.access.addRule(
        async (_db, { user }) => void (asked += Number(user?.id === viewer.user.id)),
      );
      await site.advance(11_000);
      const outcomes = await Promise.all(
        Array.from({ length: 50 }, () => outcomeOf(hlsFile(hls_url, 'part0.m4s'))),
      );
      expect(new Set(outcomes)).toEqual(new Set(['ok']));
      expect(asked).toBe(1);
    });
  });

  describe('WebRTC signalling', () => {
    test("refuses a viewer's bad parameters and surplus connections by name", async () => {
      const [model, viewer] = [await site.model(), await site.member()];
      await goLive(model);
      const { stream, rtpCapabilities } = await viewer.call(playRoutes.play, {
        params: { username: model.user.username },
        body: {},
      });
      const { token } = stream;
      const watch = (rtpCapabilities) =>
        viewer.call(playRoutes.watch, { body: { token, rtpCapabilities } });
      await expect(watch({})).rejects.toMatchObject({ code: 'codec_unsupported' });
      await expect(watch({ codecs: 7 })).rejects.toMatchObject({
        httpStatus: expect.toSatisfy((status) => status < 500),
      });

      const params = { id: (await watch(rtpCapabilities)).transport.id };
      await watch(rtpCapabilities);
      await expect(watch(rtpCapabilities)).rejects.toMatchObject({ code: 'too_many_connections' });

      const connect = (token) =>
        viewer.call(playRoutes.connectViewer, { params, body: { token, dtlsParameters: {} } });
      await expect(connect((await play(model, model)).token)).rejects.toMatchObject({
        code: 'connection_gone',
      });
      await expect(connect(token)).rejects.toMatchObject({ code: 'webrtc_invalid' });
      await viewer.call(playRoutes.leave, { params, body: { token } });
      expect((await watch(rtpCapabilities)).consumers.map(({ kind }) => kind)).toEqual([
        'video',
        'audio',
      ]);
    });

    test("frees the room after a webcam's bad parameters, or 30 seconds without a picture", async () => {
      const [model, other] = [await site.model(), await site.model()];
      onTestFinished(() => model.call(broadcastRoutes.stop, { body: {} }));
      const open = () => model.call(broadcastRoutes.openWebcam, { body: {} });
      const start = (client, { stream_name }, tracks) =>
        client.call(broadcastRoutes.startWebcam, {
          params: { stream_name },
          body: { dtlsParameters: {}, tracks },
        });

      for (const tracks of [[], [{ kind: 'video', rtpParameters: { codecs: [{}] } }]]) {
        const opened = await open();
        await expect(start(other, opened, tracks)).rejects.toMatchObject({
          code: 'connection_gone',
        });
        await expect(start(model, opened, tracks)).rejects.toMatchObject({
          code: 'webrtc_invalid',
        });
        await untilStatus(model, 'offline');
      }
      await open();
      await site.advance(30_000);
      expect(await broadcastOf(model)).toMatchObject({
        video_status: 'offline',
        last_end: { reason: 'no_video' },
      });
    });
  });
});

import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { profileRoutes } from '#protocol/browse/profile-routes.ts';
import { managerRoutes } from '#protocol/media/manager-routes.ts';
import { mediaRoutes } from '#protocol/media/routes.ts';
import {
  avatarRoutes,
  emoticonRoutes,
  reviewRoutes,
  uploadRoutes,
} from '#protocol/media/upload-routes.ts';
import { reportRoutes } from '#protocol/moderation/routes.ts';
import { safetyRoutes } from '#protocol/moderation/staff-routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { DAY } from '#server/platform/clock.ts';
import {
  blobs,
  clip,
  decide,
  jpeg,
  publish,
  runOn,
  sendBytes,
  startUpload,
  TUS_HEADERS,
  untilProcessed,
  upload,
} from '#server/testing/media.ts';
import { startTestSite, type TestSite, type TestUser } from '#server/testing/site.ts';
import { pdqOf } from './uploads/pdq.ts';

let site: TestSite;
let staff: TestUser;
let model: TestUser;

beforeAll(async () => {
  site = await startTestSite({
    env: {
      FOOTLIGHT_MAX_PICTURE_MB: '1',
      FOOTLIGHT_MAX_PICTURE_MEGAPIXELS: '1',
      FOOTLIGHT_MAX_VIDEO_MB: '100000000',
      FOOTLIGHT_REMOVED_FILE_DAYS: '2',
    },
  });
  [staff, model] = await Promise.all([site.member({ roles: ['ADMIN'] }), site.model()]);
});
afterAll(() => site.stop());

const bytesAt = async (client, address) => {
  const response = await client.fetch(address);
  expect(response.status, address).toBe(200);
  return Buffer.from(await response.arrayBuffer());
};
const opened = async (client, id) => (await client.call(mediaRoutes.get, { params: { id } })).media;
const storedFiles = async () =>
  (await readdir(site.storage.dataPath, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.parentPath.includes('uploads'))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

const sendAvatar = (client, ...files: [Buffer, string][]) => sendPicture(client, '', files);

async function sendPicture(client, query: string, files: [Buffer, string][]) {
  const form = new FormData();
  for (const [bytes, type] of files) form.append('file', new Blob([bytes], { type }), 'me');
  const encoded = new Response(form);
  const headers = { 'content-type': encoded.headers.get('content-type') };
  const body = await encoded.arrayBuffer();
  return (
    await client.fetch(`/api/v1/avatar/upload${query}`, { method: 'POST', headers, body })
  ).json();
}

/** Which half of a picture is the red one. */
async function redSide(bytes: Buffer) {
  const [a, , , b, , , c] = await sharp(bytes)
    .removeAlpha()
    .resize(2, 2, { fit: 'fill' })
    .raw()
    .toBuffer();
  return a > 150 && b > 150 && c < 100 ? 'top' : 'elsewhere';
}

describe('files as phones and cameras save them', () => {
  it('turns a picture upright in every size, and drops where it was taken', async () => {
    const leftIsRed =
      '<svg width="400" height="300"><rect width="400" height="300" fill="blue"/><rect width="200" height="300" fill="red"/></svg>';
    const photo = await sharp(Buffer.from(leftIsRed))
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } })
      .jpeg()
      .toBuffer();
    const { id } = await publish(model, staff, { files: [photo] });
    const [file] = (await opened(model, id)).items;
    const { user } = await sendAvatar(model, [photo, 'image/jpeg']);

    for (const address of [file.url, file.thumbnail_url, file.preview_url, user.avatar]) {
      const bytes = await bytesAt(model, address);
      expect(await redSide(bytes), address).toBe('top');
      const { exif, width, height } = await sharp(bytes).metadata();
      expect(exif).toBeUndefined();
      expect([width, height]).toEqual(address === user.avatar ? [50, 50] : [300, 400]);
    }
    expect((await storedFiles()).filter((path) => path.endsWith('original'))).toEqual([]);
  });

  it('plays a rotated, silent HEVC MOV of variable frame rate, whatever its name', async () => {
    const landscape = await runOn(
      'ffmpeg -f lavfi -i color=blue:s=320x180:r=30:d=2,drawbox=w=160:c=red:t=fill,select=lt(n\\,20)+not(mod(n\\,7)) -vsync vfr -c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le -color_trc arib-std-b67 -color_primaries bt2020 -colorspace bt2020nc -tag:v hvc1 OUT.mov',
    );
    const version = Number(
      /version n?(\d+)/.exec(String(await runOn('ffmpeg -version')))?.[1] ?? 99,
    );
    const turn = version < 6 ? '-i IN -metadata:s:v rotate=270' : '-display_rotation 270 -i IN';
    const fromPhone = await runOn(
      `ffmpeg ${turn} -c copy -metadata location=+51.5-000.1/ OUT.mov`,
      landscape,
    );

    const file = await upload(model, fromPhone, 'Été à l’île.MOV');
    expect(file).toMatchObject({ status: 'ready', kind: 'video', filename: 'Été à l’île.MOV' });
    const body = { name: 'Été à l’île', token_price: 5, upload_ids: [file.id], attested: true };
    const { id } = await model.call(managerRoutes.add, { body });
    await decide(staff, 'approve', file.id);

    const media = await opened(model, id);
    expect(media).toMatchObject({
      muted: true,
      duration: 2,
      is_video: true,
      slug: `ete-a-l-ile-${id}`,
    });
    const full = await bytesAt(model, media.items[0].url);
    const probe = JSON.parse(
      String(await runOn('ffprobe -of json -show_format -show_streams IN', full)),
    );
    expect(probe.streams).toMatchObject([
      { codec_name: 'h264', pix_fmt: 'yuv420p', width: 180, height: 320 },
    ]);
    expect(JSON.stringify(probe)).not.toMatch(/51\.5|"location|rotation/);
    expect(await redSide(await bytesAt(model, media.thumbnail_url))).toBe('top');
  });

  it('names what is wrong with a file, and keeps nothing of it', async () => {
    const [photo, video] = await Promise.all([jpeg(), clip()]);
    const before = await storedFiles();
    const cases: [string, Buffer, RegExp][] = [
      ['empty.jpg', Buffer.alloc(0), /is empty/],
      ['notes.jpg', Buffer.from('Dear diary'), /does not hold a picture or a video/],
      [
        'list.mp4',
        Buffer.from('#EXTM3U\n#EXTINF:1,\nother.ts\n'),
        /does not hold a picture or a video/,
      ],
      ['clip.jpg', video, /named as a picture but holds a video/],
      [
        'IMG_1.HEIC',
        Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic'),
        /HEIC.*Export the picture as JPEG/,
      ],
      ['half.jpg', photo.subarray(0, photo.length / 2), /cut short/],
      ['half.mp4', video.subarray(0, video.length / 2), /cut short/],
      ['header.mp4', video.subarray(0, 200), /cut short/],
      ['song.mp4', await runOn('ffmpeg -f lavfi -i sine -t 1 OUT.mp4'), /no picture/],
      ['heavy.png', Buffer.alloc(2 ** 20 + 1), /limit of 1 MB for a picture/],
      [
        'wide.jpg',
        await (await blobs()).resize(2000, 600).jpeg().toBuffer(),
        /limit of 1 megapixels/,
      ],
    ];
    for (const [name, bytes, cause] of cases) {
      const reason = await upload(model, bytes, name).then(
        (file) => file.reason,
        (error) => error.message,
      );
      expect(reason, name).toMatch(cause);
    }
    expect(await storedFiles()).toEqual(before);
  });

  it('says that the disk is full, beforehand or on the way, and keeps nothing', async () => {
    const before = await storedFiles();
    await expect(startUpload(model, 10 ** 14, 'epic.mp4')).rejects.toMatchObject({
      code: 'disk_full',
      httpStatus: 507,
    });

    const { moveIn } = site.platform.files;
    const full = vi
      .spyOn(site.platform.files, 'moveIn')
      .mockImplementation((key, path) =>
        key.endsWith('preview')
          ? Promise.reject(Object.assign(new Error(), { code: 'ENOSPC' }))
          : moveIn(key, path),
      );
    const file = await upload(model, await jpeg(), 'photo.jpg').finally(() => full.mockRestore());
    expect(file).toMatchObject({ status: 'failed', reason: expect.stringMatching(/disk is full/) });
    expect(await storedFiles()).toEqual(before);
  });
});

describe('resumable uploads', () => {
  it('carries on from the bytes that arrived before a connection dropped', async () => {
    const photo = await jpeg();
    const address = await startUpload(model, photo.length, 'photo.jpg');
    const offset = async () =>
      Number(
        (await model.fetch(address, { method: 'HEAD', headers: TUS_HEADERS })).headers.get(
          'upload-offset',
        ),
      );
    let line: ReadableStreamDefaultController;
    const body = new ReadableStream({
      start: (controller) => (line = controller).enqueue(photo.subarray(0, 1000)),
    });
    const dropped = sendBytes(model, address, 0, body).catch(() => 'dropped');
    await expect
      .poll(storedFiles)
      .toContainEqual(expect.stringContaining(address.split('/').at(-1)));
    line.error(new Error('The line went dead.'));
    expect(await dropped).toBe('dropped');

    const arrived = await offset();
    expect(arrived).toBeLessThanOrEqual(1000);
    await sendBytes(model, address, arrived, photo.subarray(arrived));
    const { id, status } = await untilProcessed(model, address);
    const { digests } = await site.platform.db.root
      .selectFrom('uploads')
      .select('digests')
      .where('id', '=', id)
      .executeTakeFirst();
    expect([status, await offset()]).toEqual(['ready', photo.length]);
    expect(digests).toContain(createHash('sha256').update(photo).digest('hex'));
  });

  it('takes bytes only from a cleared owner', async () => {
    const [other, member, guest] = await Promise.all([site.model(), site.member(), site.guest()]);
    const address = await startUpload(model, 10, 'photo.jpg');
    await expect(sendBytes(other, address, 0, 'x')).rejects.toMatchObject({
      code: 'upload_not_found',
    });
    await expect(startUpload(member, 10, 'a.jpg')).rejects.toMatchObject({
      code: 'uploader_not_cleared',
    });
    await expect(startUpload(guest, 10, 'a.jpg')).rejects.toMatchObject({ code: 'login_required' });
    await expect(startUpload(model, 10, 'a.jpg', 'avatar')).rejects.toMatchObject({
      httpStatus: 403,
    });
  });
});

describe('review', () => {
  it('publishes a set only once staff have decided on all of it', async () => {
    const [seller, member] = await Promise.all([site.model(), site.member()]);
    const { id, upload_ids } = await publish(seller, undefined, {
      files: [await jpeg(), await jpeg()],
      token_price: 0,
    });
    await expect(decide(seller, 'approve', ...upload_ids)).rejects.toMatchObject({
      httpStatus: 403,
    });
    const query = { username: seller.user.username };
    expect((await staff.call(reviewRoutes.queue, { query })).files).toMatchObject([
      { caption: 'Studio light' },
      {},
    ]);

    await decide(staff, 'approve', upload_ids[0]);
    expect(await opened(member, id)).toBeNull();
    expect((await member.fetch(`/api/v1/media/file/${upload_ids[0]}/preview`)).status).toBe(404);
    await decide(staff, 'reject', upload_ids[1]);
    expect(await opened(member, id)).toMatchObject({
      item_count: 1,
      items: [{ id: upload_ids[0] }],
    });
    const pending = await (await seller.fetch('/api/v1/tokens/pending?ssr=1')).json();
    expect(pending.aj_media_rejected).toMatchObject([
      { id: upload_ids[1], reason: 'Against the rules.' },
    ]);
  });

  it('blocks a removed picture even when resized and re-encoded, and takes down its copies', async () => {
    const other = await site.model();
    const original = await publish(model, staff, { files: [await jpeg('removed')] });
    const copy = await publish(other, staff, {
      files: [await (await blobs('removed')).resize(800).png({ palette: true }).toBuffer()],
    });
    await decide(staff, 'remove', ...original.upload_ids);
    expect([await opened(model, original.id), await opened(other, copy.id)]).toEqual([null, null]);

    const smaller = await (await blobs('removed')).resize(180).webp({ quality: 50 }).toBuffer();
    expect(await upload(other, smaller, 'new.webp')).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(/cannot be uploaded again/),
    });
    expect((await upload(other, await jpeg(), 'unrelated.jpg')).status).toBe('ready');

    await decide(staff, 'reopen', ...original.upload_ids);
    expect(await opened(other, copy.id)).toMatchObject({ item_count: 1 });
    expect((await upload(other, smaller, 'new.webp')).status).toBe('ready');
  });

  it('blocks a removed video in another size and format', async () => {
    const video = await clip('mandelbrot');
    await decide(staff, 'remove', ...(await publish(model, staff, { files: [video] })).upload_ids);
    const again = await runOn('ffmpeg -i IN -vf scale=240:-2 -an -c:v mpeg4 -q:v 4 OUT.avi', video);
    expect((await upload(model, again, 'again.avi')).reason).toMatch(/cannot be uploaded again/);
  });

  it("quarantines what is on the operator's lists, and opens a case without telling the uploader", async () => {
    const [earlier, later] = await Promise.all([jpeg(), jpeg('listed')]);
    const { id } = await publish(model, staff, { files: [earlier] });
    const add = (kind, hashes) =>
      staff.call(reviewRoutes.addHashes, { body: { name: 'Hotline', kind, hashes } });
    await expect(add('pdq', 'abc')).rejects.toThrow('Line 1');
    expect(await add('exact', createHash('md5').update(earlier).digest('hex'))).toMatchObject({
      added: 1,
      quarantined: 1,
    });
    expect(await opened(model, id)).toBeNull();

    await add('pdq', await pdqOf((await blobs('listed')).resize(200)));
    const sent = await publish(model, undefined, { files: [later] });
    const params = { id: sent.upload_ids[0] };
    expect(await model.call(uploadRoutes.status, { params })).toMatchObject({
      status: 'inReview',
      reason: null,
    });
    await expect(decide(staff, 'approve', params.id)).rejects.toMatchObject({
      code: 'already_decided',
    });
    const { files } = await staff.call(reviewRoutes.queue, { query: { status: 'quarantined' } });
    expect(files).toMatchObject([{ reason: 'Hotline' }, { id: params.id }]);
    const query = { owner: model.user.username };
    expect((await staff.call(safetyRoutes.queue, { query })).cases).toMatchObject([
      { kind: 'profile', reason: 'minor', state: 'waiting', reports: 2 },
    ]);
  });
});

describe('avatars and emoticons', () => {
  it('refuses a wrong avatar in the words that the form uses', async () => {
    const photo = await jpeg();
    const messages = [];
    for (const files of [
      [[photo, 'text/plain']],
      [[photo, 'image/svg+xml']],
      [
        [photo, 'image/jpeg'],
        [photo, 'image/jpeg'],
      ],
      [[Buffer.alloc(5 * 2 ** 20 + 1), 'image/png']],
      [[Buffer.from('<svg/>'), 'image/png']],
    ]) {
      const { status, message } = await sendAvatar(model, ...files);
      messages.push(status === false && message);
    }
    expect(messages).toEqual([
      'Only image files are supported.',
      'Only PNG, JPG, WEBP or GIF files are supported.',
      'Choose exactly one file.',
      expect.stringContaining('5 MB'),
      expect.stringContaining('does not hold a picture'),
    ]);
  });

  it('shows an avatar to others only between its approval and its removal', async () => {
    const [member, other] = await Promise.all([site.member(), site.member()]);
    const { status, user } = await sendAvatar(member, [await jpeg(), 'image/jpeg']);
    const seen = async () => (await other.fetch(user.avatar)).status;
    expect([status, await seen()]).toEqual([true, 404]);

    const { latest } = await member.call(avatarRoutes.own, {});
    await decide(staff, 'approve', latest.id);
    expect(await seen()).toBe(200);
    await bytesAt(other, (await member.call(avatarRoutes.own, {})).avatar);
    expect((await other.call(avatarRoutes.own, {})).avatar).toBeNull();
    await decide(staff, 'remove', latest.id);
    expect(await seen()).toBe(404);
  });

  it("makes an approved offline picture the room's", async () => {
    const owner = await site.model();
    const params = { username: owner.user.username };
    const shown = async () =>
      (await staff.call(roomRoutes.load, { params, query: {} })).user.offlinePictureUrl;
    await sendPicture(owner, '?use=offline_picture', [[await jpeg(), 'image/jpeg']]);
    expect(await shown()).toBeNull();
    const query = { use: 'offline_picture' };
    await decide(staff, 'approve', (await owner.call(avatarRoutes.own, { query })).latest.id);
    expect(await sharp(await bytesAt(staff, await shown())).metadata()).toMatchObject({
      width: 1280,
    });
    expect(await owner.identity()).toMatchObject({
      user: { avatar: null },
      settings: { offline_picture: await shown() },
    });
  });

  it('lists an emoticon in the room once it is approved', async () => {
    const { username } = model.user;
    const codes = async () =>
      (await staff.call(roomRoutes.load, { params: { username }, query: {} })).chat.emoticonList;
    const { id } = await upload(model, await jpeg(), 'wave.jpg', 'emoticon');
    await model.call(emoticonRoutes.add, { body: { code: 'wave', upload_id: id } });
    expect(await codes()).toEqual([]);
    await decide(staff, 'approve', id);
    expect(await codes()).toEqual(['wave']);
    await bytesAt(await site.member(), `/api/v1/emoticon/${username}/wave`);
    await model.call(emoticonRoutes.remove, { params: { code: 'wave' } });
    expect(await codes()).toEqual([]);
  });
});

it('erases what was never used after a day, and what was removed later, whose hash still blocks', async () => {
  const unused = await upload(model, await jpeg(), 'unused.jpg');
  const [removed] = (await publish(model, staff, { files: [await jpeg('erased')] })).upload_ids;
  await decide(staff, 'remove', removed);
  const kept = async () => {
    const paths = (await storedFiles()).join();
    return [unused.id, removed].filter((id) => paths.includes(id));
  };
  await site.advance(DAY);
  await expect.poll(kept).toEqual([removed]);
  await site.advance(DAY);
  await expect.poll(kept).toEqual([]);
  expect((await upload(model, await jpeg('erased'), 'again.jpg')).status).toBe('failed');
});

describe('a case about a profile', () => {
  it('removes its words and its avatar, and a dismissal puts back what was not replaced', async () => {
    const [owner, guest] = [
      await site.model({ bio: 'Old words', tags: ['dance'] }),
      await site.guest(),
    ];
    const { username } = owner.user;
    await sendAvatar(owner, [await jpeg(), 'image/jpeg']);
    const { latest } = await owner.call(avatarRoutes.own, { query: {} });
    await decide(staff, 'approve', latest.id);
    const shown = async () =>
      (await guest.call(roomRoutes.load, { params: { username }, query: {} })).user;
    const { avatarUrl } = await shown();
    const addresses = [avatarUrl, `/api/v1/media/file/${latest.id}/thumb`];
    const reachable = () => Promise.all(addresses.map(async (one) => (await guest.fetch(one)).ok));
    const before = await reachable();
    expect(before[0]).toBe(true);

    const body = { kind: 'profile', id: username, reason: 'other', details: 'Look' } as const;
    await guest.call(reportRoutes.report, { body });
    const [{ id }] = (await staff.call(safetyRoutes.queue, { query: { owner: username } })).cases;
    const act = (type) =>
      staff.call(safetyRoutes.act, { params: { id }, body: { type, note: 'Seen' } });
    await act('hide');
    expect(await shown()).toMatchObject({ bio: '', avatarUrl: null, tagListNew: [] });
    expect(await reachable()).toEqual([false, false]);

    await owner.call(profileRoutes.save, { body: { bio: 'New words' } });
    await act('dismiss');
    expect(await shown()).toMatchObject({
      bio: 'New words',
      avatarUrl,
      tagListNew: [expect.anything()],
    });
    expect(await reachable()).toEqual(before);
  });
});

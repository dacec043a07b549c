import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { mediaRoutes } from '#protocol/media/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { runTask } from '#server/cli/tasks.ts';
import { serveCommands } from '#server/platform/command-socket.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';
import { clip, publish, runOn } from '#server/testing/media.ts';
import { ENGINES, startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';

const scratch = mkdtempSync(join(tmpdir(), 'backups-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const ODD_TEXT = 'a "quote", a \\ slash,\na (bracket) and é\u2028🎭';
const FILE = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
const moves = ENGINES.includes('postgres')
  ? [
      ['embedded', 'postgres'],
      ['postgres', 'embedded'],
    ]
  : [['embedded', 'embedded']];

test.each(moves)(
  'a backup of %s, taken while tips flow, restores to %s',
  { timeout: 300_000 },
  async (from, to) => {
    const site = await startTestSite({ engine: from, env: { FOOTLIGHT_RATE_SPEND: '1000000/1' } });
    onTestFinished(site.stop);
    await serveCommands(site.platform, (request) => runTask(site.platform.db, request));
    const [member, model] = [
      await site.member({ bio: ODD_TEXT, tags: [ODD_TEXT] }),
      await site.model(),
    ];
    const grant = (app, tokens) =>
      app.platform.db.transaction((tx) =>
        app.ledger.grant(tx, { userId: member.user.id, tokens, reason: 'a test' }),
      );
    await grant(site, 100_000);
    await site.platform.files.put('a/picture.bin', FILE);
    const staff = await site.member({ roles: ['ADMIN'] });
    const { id } = await publish(model, staff, { files: [await clip()], token_price: 0 });

    let tips = 0;
    const tip = () =>
      member
        .call(tipRoutes.send, { params: { recipient: model.user.username }, body: { amount: 1 } })
        .then(() => tips++);
    await tip();
    const file = join(scratch, `${from}.backup`);
    const backup = footlight(['backup', file, '--data', site.storage.dataPath], site.storage.env);
    while (backup.process.exitCode === null) await tip();
    const { code, output } = await backup.ended;
    expect(code, output).toBe(0);
    const [, passphrase] = /PASSPHRASE=(\S+)/.exec(output);
    expect(readFileSync(file).includes(member.user.username)).toBe(false);

    const storage = {
      ...(await createStorage(to, { isMigrated: false })),
      dataPath: join(scratch, `${from}-${to}`),
    };
    onTestFinished(storage.remove);
    const restore = (path, FOOTLIGHT_BACKUP_PASSPHRASE = passphrase) =>
      footlight(['restore', path, '--data', storage.dataPath], {
        DATABASE_URL: storage.env.DATABASE_URL ?? '',
        FOOTLIGHT_BACKUP_PASSPHRASE,
      }).ended;
    if (to === 'postgres') {
      writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, -100));
      expect(await restore(`${file}.cut`)).toMatchObject({
        code: 1,
        output: expect.stringContaining('damaged or incomplete'),
      });
      expect(await restore(file, 'a guess')).toMatchObject({
        code: 1,
        output: expect.stringContaining('passphrase does not open'),
      });
    }
    expect(await restore(file)).toMatchObject({
      code: 0,
      output: expect.stringContaining('Restored the site'),
    });
    if (to === 'postgres')
      expect(await restore(file)).toMatchObject({
        code: 1,
        output: expect.stringContaining('never overwrites'),
      });

    const copy = await startTestSite({ storage });
    onTestFinished(copy.stop);
    const client = await copy.guest();
    await client.logIn(member.user.username, TEST_PASSWORD);
    const { user, tokens } = await client.identity();
    const { total } = await copy.ledger.earningsOf(copy.platform.db.root, model.user.id);
    expect(user).toMatchObject({ contents: ODD_TEXT, tags: [ODD_TEXT] });
    expect(100_000 - tokens).toBe(2 * total);
    expect(total).toBeGreaterThan(0);
    expect(2 * total).toBeLessThan(tips);
    expect((await copy.platform.files.get('a/picture.bin')).equals(FILE)).toBe(true);
    const { media } = await client.call(mediaRoutes.get, { params: { id } });
    const video = Buffer.from(await (await client.fetch(media.items[0].url)).arrayBuffer());
    const frames = await runOn('ffmpeg -i IN -an -f framemd5 -', video);
    expect(new Set(String(frames).match(/\b[\da-f]{32}$/gm)).size).toBeGreaterThan(20);
    // New rows get new ids, and the ledger's guards are back.
    await grant(copy, 1);
    await expect(copy.platform.db.root.deleteFrom('ledger_entries').execute()).rejects.toThrow();
  },
);

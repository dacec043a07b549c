// Stores this version's interface and a sample of its data, which every later one is tested against.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { startDemo } from '#server/demo/index.ts';
import { DUMP_FOLDER, dumpDatabase, pack } from '#server/operations/index.ts';
import { RELEASE } from '#server/platform/build.ts';
import { createStorage } from '#server/testing/databases.ts';
import { balancesAt, embeddedVersionIn, hashFiles } from './facts.ts';
import { PASSPHRASE, RELEASES, type Facts } from './releases.ts';
import { readSurface } from './surface.ts';

const folder = join(RELEASES, RELEASE);
await mkdir(folder).catch(() => {
  console.error(`${folder} exists. A release is recorded once: raise the version first.`);
  process.exit(1);
});

const lines = Object.entries(await readSurface())
  .map(([name, item]) => `${JSON.stringify(name)}: ${JSON.stringify(item)}`)
  .sort();
await writeFile(join(folder, 'surface.json'), `{\n${lines.join(',\n')}\n}\n`);

const { dataPath, remove } = await createStorage('embedded');
const env = { FOOTLIGHT_DEMO_ROOMS: '0' };
const demo = await startDemo({ mode: 'demo', port: await getPort(), dataPath, env });
try {
  await demo.roomsLive;
  const { db, files, jobs, url } = demo.app.platform;
  await jobs.stop();
  const tokens = await balancesAt(url, ['demo_member', 'demo_member2', 'demo_broke']);
  await mkdir(join(dataPath, DUMP_FOLDER));
  const { tables } = await dumpDatabase(db, join(dataPath, DUMP_FOLDER));
  await pack(dataPath, join(folder, 'data.backup'), PASSPHRASE);
  const facts: Facts = {
    embeddedPostgres: await embeddedVersionIn(dataPath),
    rows: Object.fromEntries(tables.map(({ name, rows }) => [name, rows])),
    tokens,
    files: await hashFiles(files),
  };
  await writeFile(join(folder, 'facts.json'), `${JSON.stringify(facts, null, 2)}\n`);
  console.log(`Recorded ${folder}`);
} catch (error) {
  await rm(folder, { recursive: true });
  throw error;
} finally {
  await demo.stop();
  await remove();
}

import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import type { Access } from '#server/access/index.ts';
import { findUser, hasFlag } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Broadcast } from '../broadcast.ts';
import type { Holders } from '../cluster/holders.ts';
import type { MediaRouter } from '../cluster/media-router.ts';
import type { Epoch } from '../epoch.ts';
import type { Grants } from '../grants.ts';
import type { MediaNode } from '../node.ts';
import { rewindPlaylist, type ListedSegment } from './playlists.ts';
import type { Segment } from './rendition.ts';

const FILE_NAME = /^(init|segment)(\d{1,9})\.(?:mp4|m4s)$/;

/** The last minutes of one epoch, on disk. */
interface Shelf {
  segments: (ListedSegment & { init: Buffer })[];
  pathOf: (sequence: number) => string;
  clear: () => void;
}

/** Keeps and serves the recent past of rooms with the `dvr` flag. Only public epochs have one. */
export function serveRewind(
  { platform, access }: { platform: Platform; access: Access },
  router: MediaRouter,
  parts: { node: MediaNode; holders: Holders; grants: Grants; keptSeconds: number },
): void {
  const { node, holders, grants, keptSeconds } = parts;
  const { db, log, lifecycle } = platform;
  const root = join(platform.folder.path, 'rewind');
  const shelves = new Map<Epoch, Shelf>();
  const logFailure = (error: unknown): void => log.warn({ err: error }, 'rewinding failed');
  // A server that was killed has left its video behind.
  lifecycle.onStart(() => rm(root, { recursive: true, force: true }));

  function openShelf(epoch: Epoch): Shelf {
    const folder = join(root, platform.random.token(9));
    const pathOf = (sequence: number): string => join(folder, String(sequence));
    const segments: Shelf['segments'] = [];
    let writing: Promise<unknown> = mkdir(folder, { recursive: true });
    const queue = (work: () => Promise<unknown>): void =>
      void (writing = writing.then(work).catch(logFailure));

    async function store({ parts, init, ...listed }: Segment): Promise<void> {
      await writeFile(pathOf(listed.sequence), Buffer.concat(parts.map(({ bytes }) => bytes)));
      // A playlist cannot skip a number, so it starts again after a write that failed.
      const isAfterGap = segments.at(-1)?.sequence !== listed.sequence - 1;
      segments.push({ ...listed, init: init.bytes });
      const since = isAfterGap ? listed.startedAtMs : listed.startedAtMs - keptSeconds * 1000;
      const expired = segments.splice(
        0,
        segments.findIndex((one) => one.startedAtMs >= since),
      );
      for (const { sequence } of expired) await rm(pathOf(sequence), { force: true });
    }

    let growing = epoch.source.growing;
    for (const segment of epoch.source.listed.slice(0, -1)) queue(() => store(segment));
    const stopListening = epoch.source.onPart((_, segment) => {
      const finished = growing;
      growing = segment;
      if (finished && finished !== segment) queue(() => store(finished));
    });

    function clear(): void {
      stopListening();
      shelves.delete(epoch);
      epoch.off('closed', clear);
      queue(() => rm(folder, { recursive: true, force: true }));
    }
    epoch.once('closed', clear);
    return { segments, pathOf, clear };
  }

  async function review({ modelId, epoch }: Broadcast): Promise<void> {
    if (epoch.audience !== 'public') return;
    const model = await findUser(db.root, modelId);
    const isWanted = model !== undefined && hasFlag(model, 'dvr');
    if (!isWanted) shelves.get(epoch)?.clear();
    else if (epoch.isOpen && !shelves.has(epoch)) shelves.set(epoch, openShelf(epoch));
  }

  node.onEpoch((broadcast) => void review(broadcast).catch(logFailure));
  access.onChange(async (userId) => {
    for (const one of node.all()) if (one.modelId === (userId ?? one.modelId)) await review(one);
  });

  async function open(token: string, ip: string): Promise<Shelf & { epoch: Epoch }> {
    const { epoch } = await grants.check(token, ip);
    const shelf = shelves.get(epoch);
    if (!shelf) throw shellRefusals.not_found();
    return { ...shelf, epoch };
  }

  router.handle(playRoutes.rewindPlaylist, holders.ofPath, async ({ params, query, ip }) => {
    const { segments, epoch } = await open(params.token, ip);
    if (segments.length === 0) throw streamRefusals.stream_not_ready();
    const { targetSeconds } = epoch.source;
    return rewindPlaylist(segments, { targetSeconds, behindSeconds: Number(query.behind ?? 0) });
  });

  router.handle(playRoutes.rewindFile, holders.ofPath, async ({ params, ip }) => {
    const { segments, pathOf } = await open(params.token, ip);
    const [, kind, digits] = FILE_NAME.exec(params.file) ?? [];
    const number = Number(digits);
    const bytes =
      kind === 'init'
        ? segments.find(({ period }) => period === number)?.init
        : kind && (await readFile(pathOf(number)).catch(() => undefined));
    if (!bytes) throw shellRefusals.not_found();
    return bytes;
  });
}

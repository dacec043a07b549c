import type { Platform } from '#server/platform/index.ts';
import type { Broadcast } from '../broadcast.ts';
import type { OpenLinks } from '../links/links.ts';
import type { MediaNode } from '../node.ts';
import type { MediaTools } from '../set-up.ts';
import type { Transmissions } from '../transmissions.ts';
import type { Tenants } from './membership.ts';
import type { Mirrors } from './mirrors.ts';

interface Parts {
  rows: Transmissions;
  node: MediaNode;
  mirrors: Mirrors;
  links: OpenLinks;
  tools: MediaTools;
  chores: (() => Promise<boolean>)[];
  acceptEncoders: (isOn: boolean) => Promise<unknown>;
}

const isInShow = ({ epoch }: Broadcast): boolean => epoch.audience === 'show';

/** All that a media node carries. */
export function tenantsOf({ db }: Platform, parts: Parts): Tenants {
  const { rows, node, mirrors, links, tools, chores, acceptEncoders } = parts;

  /** The room waits for its source, which connects again by itself and lands on another node. */
  const move = ({ modelId, streamName }: Broadcast): Promise<void> =>
    db.transaction(async (tx) => {
      // Under the lock, so that a show that is just starting keeps its source.
      const row = await rows.lock(tx, modelId);
      if (row.audience === 'show') return;
      await rows.apply(tx, row, { type: 'source.lost', streamName, reason: 'server_restarted' });
    });

  return {
    report: () => ({
      hasFfmpeg: tools.ffmpeg !== undefined,
      ...(tools.workers?.load() ?? { workers: 0, connections: 0, capacity: 0 }),
      rooms: node.all().length,
      shows: node.all().filter(isInShow).length,
      mirrors: mirrors.all().length,
      links: links.count(),
    }),
    async isEmpty() {
      if (node.all().length + mirrors.all().length + links.count() > 0) return false;
      return !(await Promise.all(chores.map((isBusy) => isBusy()))).includes(true);
    },
    onRenewed(state, askedAtMs) {
      for (const mirror of mirrors.all()) mirror.renewLease(askedAtMs);
      // A closed port is what makes a balancer or an encoder try the next node.
      return acceptEncoders(state === 'serving');
    },
    async moveFreeRooms() {
      for (const mirror of mirrors.all()) if (!isInShow(mirror)) mirror.end('server_restarted');
      for (const broadcast of node.all()) if (!isInShow(broadcast)) await move(broadcast);
    },
    moveEverything() {
      for (const one of [...mirrors.all(), ...node.all()]) one.end('server_restarted');
      return links.closeAll();
    },
  };
}

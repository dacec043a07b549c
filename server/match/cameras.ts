import type { MatchEvent } from '#machines/match/match.machine.ts';
import type { MatchKind } from '#protocol/match/common.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { advance, openMatches } from './matches.ts';
import { inTurn, type MatchParts } from './parts.ts';
import type { MatchRow } from './tables.ts';

const senderOf = (row: MatchRow, link: number): number =>
  link % 2 === 0 ? row.first_id : row.second_id;

/** Says who may send and receive on a match's two links, and moves the match as they come and go. */
export function defineCameras(parts: MatchParts, kind: MatchKind): void {
  const { platform, stream, shows } = parts;

  const matchOf = (db: Reader, link: number) =>
    openMatches(db)
      .where('id', '=', Math.floor(link / 2))
      .where('kind', '=', kind)
      .executeTakeFirst();
  const onLink = (eventFor: (userId: number) => MatchEvent) => (link: number) =>
    inTurn(platform, async (tx) => {
      const row = await matchOf(tx, link);
      if (row) await advance(parts, tx, row, eventFor(senderOf(row, link)));
    });

  stream.links.define(kind, {
    async partiesOf(db, link) {
      const row = await matchOf(db, link);
      if (!row || row.state === 'deciding') return undefined;
      if (row.offer && (await shows.runningIn(db, row.first_id))) return undefined;
      // Nobody has the id 0, so nobody receives before their own picture has arrived.
      const receiverId = row.state === 'talking' ? senderOf(row, link + 1) : 0;
      return { senderId: senderOf(row, link), receiverId };
    },
    onArrived: onLink((userId) => ({
      type: 'camera.arrived',
      userId,
      nowMs: platform.clock.now(),
    })),
    onLost: onLink(() => ({ type: 'camera.lost' })),
    onFlow: () => {},
  });
}

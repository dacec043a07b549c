import { advance, openMatches } from '../match/matches.ts';
import { inTurn } from '../match/parts.ts';
import type { TestSite } from './site.ts';

/** Does what two browsers would: both pictures of a match reach the server. */
export const connectCameras = (site: TestSite, matchId: number): Promise<void> =>
  inTurn(site.platform, async (tx) => {
    for (const who of ['first_id', 'second_id'] as const) {
      const row = await openMatches(tx).where('id', '=', matchId).executeTakeFirstOrThrow();
      const nowMs = site.platform.clock.now();
      await advance(site, tx, row, { type: 'camera.arrived', userId: row[who], nowMs });
    }
  });

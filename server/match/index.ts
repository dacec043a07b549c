import { sql } from 'kysely';
import { MATCH_KINDS } from '#protocol/match/common.ts';
import { DAY, HOUR, SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { defineCameras } from './cameras.ts';
import { advance, openMatches } from './matches.ts';
import { inTurn, type MatchParts } from './parts.ts';
import { GONE_AFTER_MS } from './queue.ts';
import { serveReports } from './reports.ts';
import { serveSpeedDate } from './speed-date.ts';
import { serveTikichat } from './tikichat.ts';

export { matchSettings } from './settings.ts';
export { matchMigrations } from './tables.ts';

/** Who met whom is kept no longer than this. A report keeps what it needs. */
const KEPT_MS = DAY;

/** Pairs verified strangers on camera: Tikichat and speed date. */
export function createMatching(parts: MatchParts): void {
  const { platform } = parts;
  const { db, clock, jobs } = platform;
  serveTikichat(parts);
  serveSpeedDate(parts);
  serveReports(parts);
  for (const kind of MATCH_KINDS) defineCameras(parts, kind);

  const lateMatches = (reader: Reader) =>
    openMatches(reader).where(sql<boolean>`(context->>'deadline')::bigint <= ${clock.now()}`);
  const deadlines = jobs.every(SECOND, 'match deadlines', async () => {
    if ((await lateMatches(db.root).execute()).length === 0) return;
    await inTurn(platform, async (tx) => {
      for (const row of await lateMatches(tx).execute())
        await advance(parts, tx, row, { type: 'deadline.passed', nowMs: clock.now() });
    });
  });
  deadlines.onlyWhen(() => lateMatches(db.root));

  jobs.every(5 * SECOND, 'match queue', () =>
    inTurn(platform, async (tx) => {
      await tx
        .deleteFrom('match_queue')
        .where('seen_at', '<=', clock.date(-GONE_AFTER_MS))
        .execute();
      const isBanned = sql<boolean>`exists (select from match_bans where user_id in (first_id, second_id))`;
      for (const row of await openMatches(tx).where(isBanned).execute())
        await advance(parts, tx, row, { type: 'match.ended' });
    }),
  );
  jobs.every(HOUR, 'old matches', () =>
    db.root.deleteFrom('matches').where('changed_at', '<', clock.date(-KEPT_MS)).execute(),
  );
}

import { sql } from 'kysely';
import type { MatchEvent } from '#machines/tikichat/match.machine.ts';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { OK } from '#protocol/schemas.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import {
  sideOf,
  TIKICHAT_LINK,
  tikichatRefusals,
  tikichatRoutes,
  type Standing,
} from '#protocol/tikichat/routes.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { settingsOf, type Member, type User } from '#server/account/index.ts';
import { DAY, SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import {
  advance,
  block,
  describeMatch,
  inTurn,
  leave,
  openMatches,
  openMatchOf,
  type TikichatParts,
} from './matches.ts';
import { findMatch, GONE_AFTER_MS, sortedSides } from './queue.ts';
import { serveReports } from './reports.ts';
import type { MatchRow } from './tables.ts';

export { tikichatMigrations } from './tables.ts';

/** Who met whom is kept no longer than this. A report keeps what it needs. */
const KEPT_MS = DAY;

/** Free video chats between verified strangers. */
export function createTikichat(parts: TikichatParts): void {
  const { platform, account, access, stream } = parts;
  const { db, clock, jobs } = platform;
  const { router } = account;
  serveReports(parts);

  async function admit(visitor: Member): Promise<void> {
    if (access.needsAgeCheck(visitor)) throw accessRefusals.age_verification_required();
    if (!isClearedForCamera(visitor.user, clock.now())) throw streamRefusals.not_cleared();
    const ban = await db.root
      .selectFrom('match_bans')
      .select('user_id')
      .where('user_id', '=', visitor.user.id)
      .executeTakeFirst();
    if (ban) throw tikichatRefusals.BANNED();
  }

  async function standingOf(tx: Tx, user: User): Promise<Standing> {
    const waiter = await tx
      .updateTable('match_queue')
      .set({ seen_at: clock.date() })
      .where('user_id', '=', user.id)
      .returningAll()
      .executeTakeFirst();
    const row = await (waiter ? findMatch(parts, tx, user, waiter) : openMatchOf(tx, user.id));
    return {
      ...OK,
      match: row ? await describeMatch(tx, row, user.id) : null,
      isWaiting: !row && !!waiter,
    };
  }

  router.handle(tikichatRoutes.next, async ({ visitor, body }) => {
    const { user } = visitor;
    await admit(visitor);
    return inTurn(platform, async (tx) => {
      if (settingsOf(user).tikichat_is_enabled !== '1')
        await account.updateSettings(tx, user.id, { tikichat_is_enabled: '1' });
      const otherId = await leave(parts, tx, user.id);
      if (body.block && otherId) await block(tx, user.id, otherId);
      await tx
        .insertInto('match_queue')
        .values({
          ...{
            user_id: user.id,
            side: sideOf(body.gender ?? user.gender),
            wants: sortedSides(body.filterGenderList),
          },
          ...{ place: JSON.stringify(visitor.place), since: clock.date(), seen_at: clock.date() },
        })
        .execute();
      return standingOf(tx, user);
    });
  });

  router.handle(tikichatRoutes.data, async ({ visitor }) => {
    await admit(visitor);
    return inTurn(platform, (tx) => standingOf(tx, visitor.user));
  });

  router.handle(tikichatRoutes.stop, async ({ visitor }) => {
    await inTurn(platform, (tx) => leave(parts, tx, visitor.user.id));
    return OK;
  });

  const matchOfLink = (reader: Reader, link: number) =>
    openMatches(reader)
      .where('id', '=', Math.floor(link / 2))
      .executeTakeFirst();
  const senderOf = (row: MatchRow, link: number): number =>
    link % 2 === 0 ? row.first_id : row.second_id;
  const onLink = (eventFor: (userId: number) => MatchEvent) => (link: number) =>
    inTurn(platform, async (tx) => {
      const row = await matchOfLink(tx, link);
      if (row) await advance(parts, tx, row, eventFor(senderOf(row, link)));
    });

  stream.links.define(TIKICHAT_LINK, {
    async partiesOf(reader, link) {
      const row = await matchOfLink(reader, link);
      // Nobody has the id 0, so nobody receives before their own picture has arrived.
      return (
        row && {
          senderId: senderOf(row, link),
          receiverId: row.state === 'talking' ? senderOf(row, link + 1) : 0,
        }
      );
    },
    onArrived: onLink((userId) => ({ type: 'camera.arrived', userId })),
    onLost: onLink(() => ({ type: 'match.ended' })),
    onFlow: () => {},
  });

  jobs.every(5 * SECOND, 'tikichat', () =>
    inTurn(platform, async (tx) => {
      await tx
        .deleteFrom('match_queue')
        .where('seen_at', '<=', clock.date(-GONE_AFTER_MS))
        .execute();
      const isBanned = sql<boolean>`exists (select from match_bans where user_id in (first_id, second_id))`;
      for (const row of await openMatches(tx).where(isBanned).execute())
        await advance(parts, tx, row, { type: 'match.ended' });
      const isLate = sql<boolean>`(context->>'deadline')::bigint <= ${clock.now()}`;
      for (const row of await openMatches(tx).where(isLate).execute())
        await advance(parts, tx, row, { type: 'deadline.passed' });
    }),
  );
  jobs.every(DAY / 24, 'old matches', () =>
    db.root.deleteFrom('matches').where('changed_at', '<', clock.date(-KEPT_MS)).execute(),
  );
}

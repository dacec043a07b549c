import { sql } from 'kysely';
import { browseRoutes } from '#protocol/browse/routes.ts';
import { tagRoutes } from '#protocol/browse/tag-routes.ts';
import { slugOf } from '#protocol/browse/vocabulary.ts';
import { API_PREFIX } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { SECOND } from '#server/platform/clock.ts';
import * as facts from './lists/facts.ts';
import { valuesIn } from './lists/filters.ts';
import type { ListAt } from './lists/lists.ts';
import type { Rooms } from './lists/query.ts';
import { matchesName, nearlyMatches, termOf } from './lists/search.ts';
import type { BrowseParts } from './parts.ts';
import { approvedTags } from './tags.ts';

const SUGGESTIONS = 6;

/** The decoded parts of a path, without what the database cannot store. */
export const segmentsOf = (path: string): string[] =>
  path
    .replace(/[\p{Cc}\p{Cs}]/gu, ' ')
    .split('/')
    .filter(Boolean);

export function serveLists(parts: BrowseParts, rooms: Rooms, listAt: ListAt): void {
  const { platform, http, account, moderation, tips } = parts;
  const { db, jobs } = platform;

  // The router refuses text that cannot be stored, but a search never ends in an error.
  http.addHook('preValidation', (request, _reply, done) => {
    if (request.routeOptions.url === API_PREFIX + browseRoutes.list.path)
      request.params = segmentsOf((request.params as Record<string, string>)['*'] ?? '');
    done();
  });

  account.router.handle(browseRoutes.home, ({ visitor, query }) => listAt(visitor, [], query));
  account.router.handle(browseRoutes.list, ({ visitor, query, request }) => {
    const segments = request.params as string[];
    return listAt(visitor, segments[0] === 'v2' ? segments.slice(1) : segments, query);
  });

  account.router.handle(tagRoutes.suggest, async ({ visitor, query }) => {
    const term = termOf(query.q ?? '');
    if (await moderation.forbiddenTermIn(db.root, term))
      return { ...OK, userList: [], tagList: [] };
    const shown = facts.hidesGenders(valuesIn(query['gender-hide']));
    const find = (test: facts.Condition) =>
      rooms.page(visitor, { where: [shown, test] }, SUGGESTIONS);
    const named = await find(matchesName(term));
    const slug = slugOf(term);
    const tags = (await approvedTags(db.root)).filter((tag) => slug && tag.startsWith(slug));
    return {
      ...OK,
      userList: named.length > 0 ? named : await find(nearlyMatches(term)),
      tagList: tags.slice(0, SUGGESTIONS),
    };
  });

  // Tips only settle ties, so they may be a little late, and tipping never waits for this table.
  jobs.every(5 * SECOND, 'rank rooms by recent tips', () =>
    db.transaction((tx) =>
      sql`
        update listings set recent_tips = fresh.tokens from (
          select users.id, ${tips.sql.tippedLastHour()} as tokens
          from listings join users on users.id = listings.model_id
          where is_live and recent_tips <> ${tips.sql.tippedLastHour()}
          for no key update of listings skip locked
        ) fresh where fresh.id = listings.model_id`.execute(tx),
    ),
  );
}

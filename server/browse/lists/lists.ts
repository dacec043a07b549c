import { sql } from 'kysely';
import type { ListedRoom, ListingPage, ListQuery } from '#protocol/browse/routes.ts';
import { GENDERS_HIDDEN_BY, isLive, PAGE_SIZE } from '#protocol/browse/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { isAdmin, type Visitor } from '#server/account/index.ts';
import type { BrowseParts } from '../parts.ts';
import { browseSettings } from '../settings.ts';
import { countSearch, popularTags } from '../tags.ts';
import { findList, type Found } from './addresses.ts';
import { countFacets } from './facets.ts';
import * as facts from './facts.ts';
import { groupsOf, narrow, valuesIn } from './filters.ts';
import type { List } from './list.ts';
import { MANY_ROOMS, type Rooms, type Selection } from './query.ts';
import { isNamed, matches, matchesName, nearlyMatches, termOf } from './search.ts';
import { describeList } from './seo.ts';

const SUGGESTED_ROOMS = 8;
const MEDIA_ITEMS = 12;
const TOP_MEDIA_EACH = 4;
const REFUSED = phrase`This site does not allow searches that suggest minors or a lack of consent.`;

/** The list at an address, which is given as its decoded parts. */
export type ListAt = (
  visitor: Visitor,
  segments: string[],
  query?: ListQuery,
) => Promise<ListingPage>;

const pathOfSegments = (segments: string[]): string =>
  `/${segments.map(encodeURIComponent).join('/')}`;

const hiddenBy = ({ gender }: Found, query: ListQuery): string[] =>
  valuesIn(
    [gender && gender !== 'all' ? GENDERS_HIDDEN_BY[gender] : '', query['gender-hide']].join(),
  );

const withStillPicture = (room: ListedRoom): ListedRoom =>
  room.offlinePictureUrl ? { ...room, thumbUrl: null, isStill: true } : room;

export function createLists(parts: BrowseParts, rooms: Rooms): ListAt {
  const { platform, moderation, media } = parts;
  const { db, clock } = platform;
  const { stillVariants } = platform.settings(browseSettings);

  /** Tries the words as typed, and only then with typos. Names come first unless there are many. */
  async function search(visitor: Visitor, within: Selection, term: string, key: string) {
    const among = (test: facts.Condition): Selection => ({
      ...within,
      where: [...within.where, test],
    });
    let selection = among(matches(term));
    let totalCount = await rooms.count(visitor, selection, key);
    if (totalCount === 0) {
      selection = among(nearlyMatches(term));
      totalCount = await rooms.count(visitor, selection, `${key} nearly`);
    }
    if (totalCount <= MANY_ROOMS)
      selection.order ??= [sql`${isNamed(term)} desc`, sql`${matchesName(term)} desc`];
    return { selection, totalCount };
  }

  async function suggestions(visitor: Visitor, where: facts.Condition[], foundLive: boolean) {
    const order = [sql`listings.followers desc`, sql`listings.model_id`];
    const [topModelList, alternativeUserList] = await Promise.all([
      rooms.page(visitor, { where, order }, SUGGESTED_ROOMS),
      foundLive ? [] : rooms.page(visitor, { where: [...where, facts.isLive] }, SUGGESTED_ROOMS),
    ]);
    return { topModelList, popularModelsSearchList: topModelList, alternativeUserList };
  }

  async function withTopMedia(visitor: Visitor, listed: ListedRoom[]): Promise<ListedRoom[]> {
    const ids = listed.map(({ id }) => id);
    const top = await media.topOf(db.root, visitor, ids, TOP_MEDIA_EACH);
    const referrals = isAdmin(visitor.user)
      ? await db.root
          .selectFrom('room_referrals')
          .selectAll()
          .where(sql<boolean>`model_id = any(${ids}::bigint[])`)
          .execute()
      : undefined;
    return listed.map((room) => ({
      ...room,
      mediaList: top.get(room.id) ?? [],
      referrerCount:
        referrals && (referrals.find((row) => row.model_id === room.id)?.arrivals ?? 0),
    }));
  }

  function mediaFor(visitor: Visitor, { term, tag }: List, query: ListQuery) {
    if (term) return media.search(db.root, visitor, { term, limit: MEDIA_ITEMS });
    return tag && query.appendMedia === '1'
      ? media.search(db.root, visitor, { tag, limit: MEDIA_ITEMS })
      : [];
  }

  return async (visitor, segments, query = {}) => {
    const found = await findList(parts, visitor, segments);
    const { list } = found;
    if (list.term) list.term = termOf(list.term);
    const isRefused = Boolean(list.term && (await moderation.forbiddenTermIn(db.root, list.term)));
    // A refused search is not repeated back, in the page or in its title.
    if (isRefused) list.term = '';
    const path = isRefused ? '/search' : pathOfSegments(segments);

    const isSearch = list.term !== undefined;
    const hidden = hiddenBy(found, query);
    const groups = { ...(await groupsOf(parts, query)), gender: facts.hidesGenders(hidden) };
    const shown = isSearch || list.isPersonal ? [] : [facts.showsHome];
    const base = narrow(parts, { ...list, where: [...(list.where ?? []), ...shown] }, query);
    const whole = { ...base, where: [...base.where, ...Object.values(groups)] };

    const { p, perPage: size, ab = '', ...choices } = query;
    const key = JSON.stringify([path, choices, list.isPersonal && visitor.user?.id]);
    const { selection, totalCount } = isSearch
      ? await search(visitor, whole, list.term ?? '', key)
      : { selection: whole, totalCount: await rooms.count(visitor, whole, key) };

    const perPage = Math.min(Number(size ?? PAGE_SIZE.standard), PAGE_SIZE.largest);
    const offset = (Number(p ?? 1) - 1) * perPage;
    const page = await rooms.page(visitor, selection, perPage, offset);
    const listed = stillVariants.includes(ab) ? page.map(withStillPicture) : page;
    const foundLive = listed.some(({ status }) => isLive(status));
    const isFirst = offset === 0;
    const mediaList = isFirst ? await mediaFor(visitor, list, query) : [];
    if (isFirst && list.term && totalCount > 0) await countSearch(db, list.term);

    return {
      ...describeList(found, path),
      ...(isFirst && (isSearch || !foundLive)
        ? await suggestions(visitor, [groups.gender, facts.showsHome], foundLive)
        : { popularModelsSearchList: [], topModelList: [], alternativeUserList: [] }),
      popularSearchList: isFirst ? await popularTags(db.root) : [],
      ...{ mediaList, totalCount, perPageCount: perPage, hiddenGenderList: hidden },
      userList: list.layout === 'top' ? await withTopMedia(visitor, listed) : listed,
      layout: list.layout ?? (isSearch ? 'ordered' : 'rooms'),
      redirect: list.redirect ?? null,
      responseCode: list.redirect ? 301 : 200,
      term: list.term ?? '',
      isSearchEmpty: totalCount === 0 && mediaList.length === 0,
      refusal: isRefused ? REFUSED : null,
      count:
        isFirst && (query.source === 'multi-filter' || path === '/multi-filter')
          ? await countFacets(parts, rooms, visitor, base, groups)
          : undefined,
      fetchUrl: `browse/react${path}?${new URLSearchParams(choices).toString()}`,
      lastDataFetchedAt: clock.now(),
    };
  };
}

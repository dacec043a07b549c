import { sql, type RawBuilder } from 'kysely';
import type { ListQuery } from '#protocol/browse/routes.ts';
import { PAGE_SIZE } from '#protocol/browse/rules.ts';
import { LANGUAGES, RATE_ENDS, RATES, REGIONS, SORTS } from '#protocol/browse/vocabulary.ts';
import type { BrowseParts } from '../parts.ts';
import { approvedTags } from '../tags.ts';
import * as facts from './facts.ts';
import { noSuchList, oneOf } from './list.ts';
import type { Selection } from './query.ts';
import { countriesOf } from './regions.ts';

const NO_UPPER_BOUND = '999';

/** `to` makes it a range that includes both ends. */
export function priceIs(price: RawBuilder<unknown>, amount?: string, to?: string): facts.Condition {
  const least = Number(oneOf(RATES, amount, 'price'));
  if (to === undefined) return sql`${price} = ${least}`;
  if (oneOf(RATE_ENDS, to, 'highest price') === NO_UPPER_BOUND) return sql`${price} >= ${least}`;
  if (Number(to) < least) throw noSuchList('the highest price is below the lowest');
  return sql`${price} between ${least} and ${Number(to)}`;
}

/** Takes "30" or "18-60". */
export function priceIn(price: RawBuilder<unknown>, range: string): facts.Condition {
  const [, amount, to] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
  return priceIs(price, amount, to);
}

export const speaks = (language?: string, spoken = facts.languages): facts.Condition =>
  sql`${spoken} @> array[${oneOf(LANGUAGES, language, 'language')}::text]`;

export const livesIn = (region?: string, country = facts.country): facts.Condition =>
  sql`${country} = any(${countriesOf(oneOf(REGIONS, region, 'region'))}::text[])`;

/** Only approved tags have pages. `canadian-cams` is another name for `canadian`. */
export async function requireTags({ platform }: BrowseParts, terms: string[]): Promise<string[]> {
  if (terms.length === 0) return [];
  const approved = await approvedTags(platform.db.root);
  return terms.map((term) => {
    const slug = [term, term.replace(/-cams$/, '')].find((one) => approved.includes(one));
    if (!slug) throw noSuchList('no such tag has a page');
    return slug;
  });
}

export const valuesIn = (list: string | undefined): string[] => [
  ...new Set(list?.split(',').filter(Boolean)),
];

export type Group = 'lang' | 'region' | 'rate' | 'chRate' | 'tag';

/** The condition that each group of the query sets. A group without values lets every room by. */
export async function groupsOf(
  parts: BrowseParts,
  query: ListQuery,
): Promise<Partial<Record<Group, facts.Condition>>> {
  const any = (group: Group, test: (value: string) => facts.Condition) =>
    query[group] ? { [group]: facts.anyOf(valuesIn(query[group]).map(test)) } : {};
  const tags = await requireTags(parts, valuesIn(query.tag));
  return {
    ...any('lang', (value) => speaks(value)),
    ...any('region', (value) => livesIn(value)),
    ...any('rate', (value) => priceIn(parts.shows.sql.privatePrice, value)),
    ...any('chRate', (value) => priceIn(facts.controlRate, value)),
    ...(tags.length > 0 && { tag: facts.hasTags(tags) }),
  };
}

export const liveFirst = (then: RawBuilder<unknown>): RawBuilder<unknown>[] => [
  sql`listings.is_live desc`,
  then,
];

function sortOf({ shows }: BrowseParts, query: ListQuery): Selection['order'] {
  // Viewers alone: the rank without its recent tips.
  if (query.sortByConnection === '1') return [sql`listings.rank[1]`, sql`listings.rank[3:4]`];
  if (!query.new_sort || query.new_sort === '0') return undefined;
  return {
    popular: undefined,
    newest: liveFirst(sql`listings.first_live_at desc nulls last`),
    rated: liveFirst(sql`${shows.sql.rating} desc nulls last`),
    cheapest: liveFirst(sql`${shows.sql.privatePrice}`),
  }[query.new_sort === '1' ? 'newest' : oneOf(SORTS, query.new_sort, 'order')];
}

/** What a query changes in a list, apart from its groups. */
export function narrow(parts: BrowseParts, list: Selection, query: ListQuery): Selection {
  const ids = valuesIn(query.ids);
  if (ids.length > PAGE_SIZE.largest || ids.some((id) => !/^\d{1,15}$/.test(id)))
    throw noSuchList(`ids must be at most ${PAGE_SIZE.largest} numbers`);
  return {
    ...list,
    where: query.live === '1' ? [...list.where, facts.isLive] : list.where,
    order: sortOf(parts, query) ?? list.order,
    scores: query.ids === undefined ? list.scores : facts.inOrderOf(ids.map(Number)),
  };
}

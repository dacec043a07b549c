import { sql } from 'kysely';
import { gender } from '#protocol/account/user.ts';
import { LANGUAGES, RATE_RANGES, REGIONS } from '#protocol/browse/vocabulary.ts';
import type { Visitor } from '#server/account/index.ts';
import type { BrowseParts } from '../parts.ts';
import * as facts from './facts.ts';
import { livesIn, priceIn, speaks, type Group } from './filters.ts';
import type { Rooms, Selection } from './query.ts';

type Counts = Record<string, Record<string, number>>;
type Chosen = Partial<Record<Group | 'gender', facts.Condition>>;

const GROUPS = ['gender', 'lang', 'region', 'rate', 'chRate', 'tag'] as const;

/** A group's values widen a search, so each is counted without its own group's choices. */
const passesOthers = (own: string): facts.Condition =>
  facts.allOf(GROUPS.filter((one) => one !== own).map((one) => sql`${sql.id(`in_${one}`)}`));

function countEach(
  group: string,
  values: readonly string[],
  test: (value: string) => facts.Condition,
) {
  const pairs = values.map((value) => sql`${value}::text, count(*) filter (where ${test(value)})`);
  return sql`(select json_build_object(${sql.join(pairs)}) from room where ${passesOthers(group)})
    as ${sql.id(group)}`;
}

/** How many rooms each choice in the multi-filter would give, in one query. */
export async function countFacets(
  { platform, shows }: BrowseParts,
  rooms: Rooms,
  visitor: Visitor,
  list: Selection,
  chosen: Chosen,
): Promise<Counts> {
  const passes = GROUPS.map(
    (group) => sql`${chosen[group] ?? sql`true`} as ${sql.id(`in_${group}`)}`,
  );
  const { rows } = await sql<Counts>`
    with room as materialized (
      select users.gender, users.tags, ${facts.languages} as spoken, ${facts.country} as country,
        ${shows.sql.privatePrice} as rate, ${facts.controlRate} as control_rate, ${sql.join(passes)}
      ${rooms.source(visitor, list)})
    select
      ${countEach('gender', gender.options, (value) => sql`gender = ${value}`)},
      ${countEach('lang', LANGUAGES, (value) => speaks(value, sql`spoken`))},
      ${countEach('region', REGIONS, (value) => livesIn(value, sql`country`))},
      ${countEach('rate', RATE_RANGES, (value) => priceIn(sql`rate`, value))},
      ${countEach('chRate', RATE_RANGES, (value) => priceIn(sql`control_rate`, value))},
      (select coalesce(json_object_agg(slug, count), '{}') from (
        select slug, count(*) from room, unnest(tags) slug
        where ${passesOthers('')} and slug in (select slug from approved_tags) group by slug
      ) tags) as tag`.execute(platform.db.root);
  return rows[0] ?? {};
}

import { sql, type RawBuilder } from 'kysely';
import { SPEND_TYPES } from '#protocol/ledger/sources.ts';
import { DAY, HOUR, type Clock } from '#server/platform/clock.ts';
import { dayOf } from '../days.ts';

/** A fact about a room, in a query that joins `users` and `listings`. */
export type Condition = RawBuilder<boolean>;
/** A query for `model_id` and `score`. Only models with a row are listed, the highest first. */
export type Scores = RawBuilder<{ model_id: number; score: number }>;

const NEW_FOR_DAYS = 30;

const feature = <Value>(column: string): RawBuilder<Value> =>
  sql`(select ${sql.ref(column)} from room_features where room_features.model_id = users.id)`;
const inProfile = <Value>(column: string): RawBuilder<Value> =>
  sql`(select ${sql.ref(column)} from profiles where profiles.model_id = users.id)`;

export const isLive: Condition = sql`listings.is_live`;
export const showsHome: Condition = sql`not users.settings @> '{"show_home": "NO"}'`;
export const hasAiBot: Condition = sql`users.id in (select model_id from rooms where has_ai_bot)`;
export const isInVersus = feature<boolean>('is_in_versus');
export const controlRate = feature<number | null>('control_rate');
export const voyeurPlace = feature<string | null>('voyeur_place');
export const languages = inProfile<string[] | null>('languages');
export const country = inProfile<string | null>('country');

export const has = (value: RawBuilder<unknown>): Condition => sql`${value} is not null`;
export const allOf = (conditions: Condition[]): Condition =>
  sql`(${sql.join([sql`true`, ...conditions], sql` and `)})`;
export const anyOf = (conditions: Condition[]): Condition =>
  sql`(${sql.join([sql`false`, ...conditions], sql` or `)})`;

export const isNew = (clock: Clock): Condition =>
  sql`listings.first_live_at > ${clock.date(-NEW_FOR_DAYS * DAY)}`;

export const hasTags = (slugs: string[]): Condition => sql`users.tags @> ${slugs}::text[]`;

export const hidesGenders = (genders: string[]): Condition =>
  sql`(users.gender is null or users.gender <> all(${genders}::text[]))`;

export const isFollowedBy = (userId: number): Condition =>
  sql`users.id in (select model_id from follows where user_id = ${userId})`;

export const isInCollection = (slug: string): Condition =>
  sql`users.id in (select model_id from collection_rooms where slug = ${slug})`;

export const isInStudio = (slug: string): Condition =>
  sql`users.id in (select model_id from studio_models where slug = ${slug})`;

/** How many of the room's tags belong to models whom this member follows or has visited. */
export const sharedTags = (userId: number): RawBuilder<number> => sql`(
  select count(*) from unnest(users.tags) tag where tag = any(array(
    select distinct unnest(known.tags) from users known where known.id in (
      select model_id from follows where user_id = ${userId}
      union select model_id from view_history where user_id = ${userId}))))`;

export const earnedInDays = (clock: Clock, days: number): Scores => sql`
  select user_id as model_id, sum(amount) as score from ledger_earnings
  where day >= ${dayOf(clock, days - 1)}::date and type = any(${SPEND_TYPES}::text[])
  group by user_id having sum(amount) > 0`;

export const earnedThisHour = (clock: Clock): Scores => sql`
  select owner_id as model_id, sum(amount) as score
  from ledger_transfers transfer
  join ledger_entries on transfer_id = transfer.id
  join ledger_accounts account on account.id = account_id and account.kind = 'earnings'
  where transfer.created_at >= ${clock.date(-(clock.now() % HOUR))}
    and transfer.type = any(${SPEND_TYPES}::text[])
  group by owner_id having sum(amount) > 0`;

/** Without `days`, every win counts. */
export const versusWins = (clock: Clock, days?: number): Scores => sql`
  select model_id, count(*) as score from versus_wins
  where won_at >= ${days ? dayOf(clock, days - 1) : '1970-01-01'}::date::timestamp at time zone 'UTC'
  group by model_id`;

export const visitsOf = (userId: number): Scores =>
  sql`select model_id, viewed_at as score from view_history where user_id = ${userId}`;

export const inOrderOf = (ids: number[]): Scores => sql`
  select model_id, -min(place) as score
  from unnest(${ids}::bigint[]) with ordinality given (model_id, place) group by model_id`;

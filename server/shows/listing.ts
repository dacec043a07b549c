import { sql } from 'kysely';
import { priceSql, settingSql } from './prices.ts';
import { ratingSql } from './ratings.ts';

type Price = number | null;

const isOn = (name: Parameters<typeof priceSql>[0]) => sql`${priceSql(name)} = 'true'`;
const openShow = sql`from shows where shows.model_id = users.id and shows.is_open`;

/** For a query on the table `users`. A price is null while that is not on offer. */
export const listingSql = {
  privatePrice: sql<Price>`(case when ${isOn('private_enabled')}
    then ${settingSql('private_cost')}::int end)`,
  exclusivePrice: sql<Price>`(case when ${isOn('private_enabled')} and ${isOn('exclusive_enabled')}
    then ${priceSql('exclusive_cost')}::int end)`,
  /** Only while a private that admits spies is running. */
  spyPrice: sql<Price>`(select ${settingSql('spy_cost')}::int ${openShow} and kind = 'private'
    and started_at is not null and context->'terms'->>'isExclusive' = 'false'
    and ${isOn('spy_enabled')})`,
  /** While tickets are on sale, which includes the show itself. */
  ticketPrice: sql<Price>`(select (context->'terms'->>'ticket_price')::int ${openShow}
    and kind = 'limited')`,
  allowsCam2cam: sql<boolean>`(${settingSql('cam2cam')} = '1' or ${isOn('sharecam_in_public')})`,
  /** Thumbs up, in percent. */
  rating: ratingSql('user'),
  privateRating: ratingSql('private'),
};

import type { Generated } from 'kysely';
import type { Profile } from '#protocol/browse/profile-routes.ts';
import type { SwipeLibrary } from '#protocol/browse/swipe.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';
import { listingTables } from './listing-tables.ts';

interface Pair {
  user_id: number;
  model_id: number;
}

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** Any area may read it. */
    follows: Pair & { created_at: Date };
    /** Outlives a follow, so that following again is not announced again. */
    first_follows: Pair;
    /** How far the followers have been told of a model's latest broadcast. Null is all of them. */
    live_alerts: { model_id: number; started_at: Date; told_up_to: number | null };
    model_likes: Pair & { day: string };
    like_winners: {
      week: string;
      position: number;
      model_id: number;
      likes: number;
      is_prize_used: Generated<boolean>;
    };
    view_history: Pair & { viewed_at: Date };
    room_referrals: { model_id: number; arrivals: number };
    /** The bio and the tags are in `users`. */
    profiles: {
      model_id: number;
      languages: Profile['languageList'];
      country: string | null;
      time_zone: string;
      schedule: Json<Profile['schedule']>;
      links: Json<Profile['links']>;
      follow_enabled: boolean;
    };
    room_features: {
      model_id: number;
      control_rate: number | null;
      is_in_versus: Generated<boolean>;
      voyeur_place: string | null;
    };
    versus_wins: { model_id: number; won_at: Date };
    approved_tags: { slug: string; searches: Generated<number>; models: Generated<number> };
    collections: {
      slug: string;
      title: string;
      description: string;
      footer_html: string;
      is_published: boolean;
    };
    collection_rooms: { slug: string; model_id: number };
    featured_shows: {
      id: Generated<number>;
      model_id: number;
      title: string;
      starts_at: Date;
      ends_at: Date;
      /** How far those who asked have been told of it. Null is all of them. */
      told_up_to: Generated<number | null>;
    };
    swipe_libraries: { user_id: number; library: Json<SwipeLibrary> };
  }
}

const pair = `
  user_id bigint not null references users,
  model_id bigint not null references users`;

export const browseMigrations: Migrations = {
  '0190_browse': `
    create table follows (${pair}, created_at timestamptz not null, primary key (user_id, model_id));
    create index follows_by_model on follows (model_id, user_id) include (created_at);
    create table first_follows (${pair}, primary key (user_id, model_id));
    create table live_alerts (
      model_id bigint primary key references users,
      started_at timestamptz not null,
      told_up_to bigint
    );
    create index live_alerts_waiting on live_alerts (started_at) where told_up_to is not null;

    create table model_likes (${pair}, day date not null, primary key (user_id, day, model_id));
    create index model_likes_by_day on model_likes (day, model_id);
    create table like_winners (
      week date not null,
      position integer not null,
      model_id bigint not null references users,
      likes integer not null,
      is_prize_used boolean not null default false,
      primary key (week, position)
    );

    create table view_history (${pair}, viewed_at timestamptz not null, primary key (user_id, model_id));
    create table room_referrals (model_id bigint primary key references users, arrivals bigint not null);

    create table profiles (
      model_id bigint primary key references users,
      languages text[] not null,
      country text,
      time_zone text not null,
      schedule jsonb not null,
      links jsonb not null,
      follow_enabled boolean not null
    );
    create table room_features (
      model_id bigint primary key references users,
      control_rate integer check (control_rate > 0),
      is_in_versus boolean not null default false,
      voyeur_place text
    );
    create table versus_wins (model_id bigint not null references users, won_at timestamptz not null);
    create index versus_wins_by_time on versus_wins (won_at);

    create table approved_tags (slug text primary key, searches bigint not null default 0, models bigint not null default 0);
    insert into approved_tags (slug) select unnest(string_to_array(
      'art asmr canadian chatty comedy cooking cosplay cozy dance fashion fitness games glam '
      'lingerie mature music outdoors roleplay tattoo travel yoga', ' '));
    create index users_by_tag on users using gin (tags);

    create table collections (
      slug text primary key,
      title text not null,
      description text not null default '',
      footer_html text not null default '',
      is_published boolean not null default true
    );
    insert into collections (slug, title) values
      ('jb-cams', 'Staff picks'), ('julmodels', 'Spotlight'),
      ('independent-romanian', 'Independent Romanian models'),
      ('reallifecam', 'Everyday life'), ('casa-salsa', 'The guest house');
    create table collection_rooms (
      slug text not null references collections on delete cascade,
      model_id bigint not null references users,
      primary key (slug, model_id)
    );

    create table featured_shows (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      title text not null,
      starts_at timestamptz not null,
      ends_at timestamptz not null check (ends_at > starts_at),
      told_up_to bigint default 0,
      constraint featured_one_at_a_time exclude using gist (tstzrange(starts_at, ends_at) with &&)
    );

    create table swipe_libraries (user_id bigint primary key references users, library jsonb not null);

    create index ledger_earnings_by_day on ledger_earnings (day);`,
  '0191_listings': listingTables,
  // A trigger keeps its plans, and one made while the site was small would read whole tables.
  '0192_listings_by_index':
    'alter function copy_to_listings set enable_seqscan = off set jit = off;',
};

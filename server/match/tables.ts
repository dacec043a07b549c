import type { ColumnType, Generated, Selectable } from 'kysely';
import type { MatchContext } from '#machines/match/match.machine.ts';
import type { MatchKind } from '#protocol/match/common.ts';
import type { DateOffer } from '#protocol/match/speed-date.ts';
import type { Place } from '#server/account/index.ts';
import type { Json, Migrations, Tables } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    match_queue: {
      user_id: number;
      kind: MatchKind;
      side: string;
      wants: string[];
      place: Json<Place>;
      since: Date;
      seen_at: Date;
    };
    matches: {
      id: Generated<number>;
      kind: MatchKind;
      /** In a speed date, the model. */
      first_id: number;
      second_id: number;
      state: 'connecting' | 'talking' | 'deciding' | 'over';
      offer: ColumnType<DateOffer | null, string | undefined, never>;
      context: Json<MatchContext>;
      /** When it began, and once it is over, when it ended. */
      changed_at: Date;
    };
    match_bans: { user_id: number; report_id: string };
  }
}

export type Waiter = Selectable<Tables['match_queue']>;
export type MatchRow = Selectable<Tables['matches']>;

export const matchMigrations: Migrations = {
  '0210_tikichat': `
    create unlogged table match_queue (
      user_id bigint primary key,
      side text not null,
      wants text[] not null,
      place jsonb not null,
      since timestamptz not null,
      seen_at timestamptz not null
    );
    create index match_queue_in_turn on match_queue (side, wants, since);

    create table matches (
      id bigint generated always as identity primary key,
      first_id bigint not null references users,
      second_id bigint not null references users check (second_id <> first_id),
      state text not null,
      context jsonb not null,
      changed_at timestamptz not null
    );
    create index matches_by_pair on matches (first_id, second_id, changed_at);
    create unique index matches_open_first on matches (first_id) where state <> 'over';
    create unique index matches_open_second on matches (second_id) where state <> 'over';

    create table match_bans (
      user_id bigint not null references users,
      report_id text not null,
      primary key (user_id, report_id)
    );`,
  '0211_speed_date': `
    alter table match_queue add kind text not null default 'tikichat';
    drop index match_queue_in_turn;
    create index match_queue_in_turn on match_queue (kind, side, wants, since);

    alter table matches add kind text not null default 'tikichat', add offer jsonb;
    create index matches_by_second on matches (second_id);`,
};

import type { Generated, Selectable } from 'kysely';
import type { BattleContext } from '#machines/versus/battle.machine.ts';
import type { TournamentContext } from '#machines/versus/tournament.machine.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

interface BattlesTable {
  id: Generated<number>;
  /** Side 0 of the chart. */
  host_id: number;
  guest_id: number;
  tournament_id: number | null;
  tournament_round: number | null;
  /** The chart's innermost state. */
  state: 'invited' | 'countdown' | 'round' | 'result' | 'rejected' | 'closed';
  context: Json<BattleContext>;
  version: Generated<number>;
  changed_at: Date;
}

interface TournamentsTable {
  id: Generated<number>;
  name: string;
  starts_at: Date;
  /** The chart's innermost state. */
  state: 'scheduled' | 'starting' | 'battling' | 'resting' | 'finished' | 'cancelled';
  context: Json<TournamentContext>;
}

export type BattleRow = Selectable<BattlesTable>;
export type TournamentRow = Selectable<TournamentsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    battles: BattlesTable;
    tournaments: TournamentsTable;
    /** The order of `id` is the seeding. */
    tournament_entrants: { id: Generated<number>; tournament_id: number; model_id: number };
  }
}

export const versusMigrations: Migrations = {
  '0230_versus': `
    create table tournaments (
      id bigint generated always as identity primary key,
      name text not null,
      starts_at timestamptz not null,
      state text not null,
      context jsonb not null
    );
    create table tournament_entrants (
      id bigint generated always as identity primary key,
      tournament_id bigint not null references tournaments,
      model_id bigint not null references users,
      unique (tournament_id, model_id)
    );
    create index tournament_entrants_by_model on tournament_entrants (model_id);

    create table battles (
      id bigint generated always as identity primary key,
      host_id bigint not null references users,
      guest_id bigint not null references users check (guest_id <> host_id),
      tournament_id bigint references tournaments,
      tournament_round integer,
      state text not null,
      context jsonb not null,
      version integer not null default 0,
      changed_at timestamptz not null
    );
    create unique index battles_open_by_host on battles (host_id)
      where state not in ('rejected', 'closed');
    create unique index battles_open_by_guest on battles (guest_id)
      where state not in ('rejected', 'closed');
    create index battles_by_host on battles (host_id, id);
    create index battles_by_guest on battles (guest_id, id);
    create index battles_by_tournament on battles (tournament_id) where tournament_id is not null;`,
};

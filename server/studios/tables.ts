import type { Generated, Selectable } from 'kysely';
import type { ContractState, Terms } from '#protocol/studios/records.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

interface StudiosTable {
  id: Generated<number>;
  /** Set for a sub-studio, whose owner is its studio's. */
  parent_id: number | null;
  owner_id: number;
  name: string;
  slug: string;
  is_partner: Generated<boolean>;
  created_at: Date;
}

interface ContractsTable {
  id: Generated<number>;
  studio_id: number;
  substudio_id: number | null;
  model_id: number;
  state: ContractState;
  terms: Json<Terms | null>;
  offer: Json<Terms | null>;
  deadline: Date | null;
  started_at: Date | null;
  ended_at: Date | null;
  updated_at: Date;
}

export type Studio = Selectable<StudiosTable>;
export type ContractRow = Selectable<ContractsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    studios: StudiosTable;
    studio_managers: { substudio_id: number; user_id: number };
    studio_contracts: ContractsTable;
    /** A view of who is in which studio now, which any area may read. */
    studio_models: {
      model_id: number;
      studio_id: number;
      owner_id: number;
      name: string;
      slug: string;
      substudio_id: number | null;
      substudio_slug: string | null;
      studio_pays: boolean;
    };
  }
}

export const studiosMigrations: Migrations = {
  '0130_studios': `
    create table studios (
      id bigint generated always as identity primary key,
      parent_id bigint references studios,
      owner_id bigint not null references users,
      name text not null,
      slug text not null constraint studios_slug unique,
      is_partner boolean not null default false,
      created_at timestamptz not null
    );
    create unique index studios_one_each on studios (owner_id) where parent_id is null;
    create index studios_by_parent on studios (parent_id);

    create table studio_managers (
      user_id bigint primary key references users,
      substudio_id bigint not null references studios on delete cascade
    );

    create table studio_contracts (
      id bigint generated always as identity primary key,
      studio_id bigint not null references studios,
      substudio_id bigint references studios on delete set null,
      model_id bigint not null references users,
      state text not null,
      terms jsonb not null,
      offer jsonb not null,
      deadline timestamptz,
      started_at timestamptz,
      ended_at timestamptz,
      updated_at timestamptz not null
    );
    create unique index studio_contracts_one_active on studio_contracts (model_id)
      where state in ('agreed', 'renegotiating');
    create unique index studio_contracts_one_open on studio_contracts (studio_id, model_id)
      where state in ('invited', 'agreed', 'renegotiating');
    create index studio_contracts_by_model on studio_contracts (model_id);
    create index studio_contracts_by_studio on studio_contracts (studio_id);

    create view studio_models as
      select model_id, studio_id, studio.owner_id, studio.name, studio.slug, substudio_id,
        substudio.slug as substudio_slug, (terms->>'studio_pays')::boolean as studio_pays
      from studio_contracts contract
      join studios studio on studio.id = studio_id
      left join studios substudio on substudio.id = substudio_id
      where state in ('agreed', 'renegotiating');`,
};

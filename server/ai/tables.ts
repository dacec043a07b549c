import type { Generated, Selectable } from 'kysely';
import type { ExchangeContext } from '#machines/ai/exchange.machine.ts';
import type { Gender } from '#protocol/account/user.ts';
import type { ExchangeState } from '#protocol/ai/records.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

interface PersonasTable {
  id: Generated<number>;
  username: string;
  display_name: string;
  /** The model whose bot this is. A bot has no age and no appearance. */
  model_id: number | null;
  gender: Gender | null;
  age: number | null;
  bio: string;
  instructions: string;
  appearance: Generated<string>;
  nsfw: boolean;
  is_active: boolean;
  portrait_file: string | null;
  /** How many answers it has given, by which lists are sorted. */
  delivered: Generated<number>;
}

interface ExchangesTable {
  id: Generated<number>;
  persona_id: number;
  user_id: number;
  kind: 'text' | 'image';
  message: string;
  reply: string | null;
  upload_id: string | null;
  tokens: number;
  reminds: boolean;
  state: ExchangeState;
  context: Json<ExchangeContext>;
  deadline_at: Date | null;
  /** The member has deleted it. */
  is_cleared: Generated<boolean>;
  is_taken_down: Generated<boolean>;
  created_at: Date;
}

export type PersonaRow = Selectable<PersonasTable>;
export type ExchangeRow = Selectable<ExchangesTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    ai_personas: PersonasTable;
    ai_exchanges: ExchangesTable;
  }
}

export const aiMigrations: Migrations = {
  '0165_ai': `
    alter table rooms add column has_ai_bot boolean not null default false;

    create table ai_personas (
      id bigint generated always as identity primary key,
      username text not null,
      display_name text not null,
      model_id bigint unique references users,
      gender text,
      age integer check (age >= 21),
      bio text not null,
      instructions text not null,
      appearance text not null default '' check (model_id is null or appearance = ''),
      nsfw boolean not null,
      is_active boolean not null,
      portrait_file text,
      delivered bigint not null default 0
    );
    create unique index ai_personas_username on ai_personas (lower(username));

    create table ai_exchanges (
      id bigint generated always as identity primary key,
      persona_id bigint not null references ai_personas,
      user_id bigint not null references users,
      kind text not null check (kind in ('text', 'image')),
      message text not null,
      reply text,
      upload_id text,
      tokens integer not null,
      reminds boolean not null,
      state text not null,
      context jsonb not null,
      deadline_at timestamptz,
      is_cleared boolean not null default false,
      is_taken_down boolean not null default false,
      created_at timestamptz not null
    );
    create index ai_exchanges_by_pair on ai_exchanges (user_id, persona_id, id);
    create index ai_exchanges_due on ai_exchanges (deadline_at) where deadline_at is not null;
    create index ai_exchanges_cleared on ai_exchanges (id) where is_cleared;
    create unique index ai_exchanges_one_at_a_time on ai_exchanges (user_id, persona_id)
      where state = 'generating';`,
};

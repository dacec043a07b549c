import type { Json, Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    tips: {
      /** The id of its transfer in the ledger. */
      id: number;
      model_id: number;
      sender_id: number;
      tokens: number;
      /** The model's share, in millionths of a token. */
      earned: number;
      type: string;
      comment: string;
      app_data: Json<unknown> | null;
      source_id: string | null;
      created_at: Date;
    };
  }
}

export const tipsMigrations: Migrations = {
  '0007_tips': `
    create table tips (
      id bigint primary key,
      model_id bigint not null references users,
      sender_id bigint not null references users check (sender_id <> model_id),
      tokens integer not null check (tokens > 0),
      earned bigint not null,
      type text not null,
      comment text not null,
      app_data jsonb,
      source_id text,
      created_at timestamptz not null
    );
    create index tips_by_model on tips (model_id, id);
    create index tips_by_sender on tips (sender_id, model_id, created_at) include (tokens);`,
  '0007_tips_by_time': 'create index tips_by_time on tips (model_id, created_at) include (tokens);',
};

import type { ColumnType, Generated } from 'kysely';

/** A jsonb column: read as a value, written as `JSON.stringify(value)`. */
export type Json<Value> = ColumnType<Value, string, string>;
export type JsonWithDefault<Value> = ColumnType<Value, string | undefined, string>;

/** Every table. Each area adds its own by merging into this interface from its `tables.ts`. */
export interface Tables {
  site_facts: { name: string; value: string };
  counters: { key: string; count: number; resets_at: Date };
  channels: { name: string; last_seq: number };
  events: {
    channel: string;
    seq: number;
    name: string;
    payload: Json<Record<string, unknown>>;
    audience: Json<Record<string, unknown> | null>;
    created_at: Date;
  };
  mail_queue: {
    id: Generated<number>;
    recipient: string;
    subject: string;
    body: string;
    unsubscribe_url: string | null;
    sender_name: string | null;
    attempts: Generated<number>;
    due_at: Date;
  };
}

/** SQL by name. Names sort in the order of running; a released migration is never edited. */
export type Migrations = Record<string, string>;

export const platformMigrations: Migrations = {
  '0001_platform': `
    create table site_facts (name text primary key, value text not null);

    create unlogged table counters (
      key text primary key,
      count integer not null,
      resets_at timestamptz not null
    );

    create table channels (name text primary key, last_seq bigint not null);
    create table events (
      channel text not null,
      seq bigint not null,
      name text not null,
      payload jsonb not null,
      audience jsonb,
      created_at timestamptz not null,
      primary key (channel, seq)
    );
    create index events_by_age on events (created_at);

    create table mail_queue (
      id bigint generated always as identity primary key,
      recipient text not null,
      subject text not null,
      body text not null,
      attempts integer not null default 0,
      due_at timestamptz not null
    );`,
  '0092_mail_unsubscribe': 'alter table mail_queue add unsubscribe_url text',
  '0320_mail_sender': 'alter table mail_queue add sender_name text',
};

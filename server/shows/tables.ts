import type { Generated, Selectable } from 'kysely';
import type { StateValueFrom } from 'xstate';
import type { limitedShowMachine } from '#machines/shows/limited-show.machine.ts';
import type { privateShowMachine } from '#machines/shows/private-show.machine.ts';
import type { splitPoolMachine } from '#machines/shows/split-pool.machine.ts';
import type { spySeatMachine } from '#machines/shows/spy-seat.machine.ts';
import type { ShowPrices } from '#protocol/shows/prices.ts';
import type { Ending, Receipt } from '#protocol/shows/records.ts';
import type { RatingMode, SpyQuote } from '#protocol/shows/routes.ts';
import type { Json, JsonWithDefault, Migrations } from '#server/platform/db/tables.ts';
import type { Stored } from '#server/platform/step.ts';
import { meterMigrations } from './meter/tables.ts';

export interface Charts {
  private: typeof privateShowMachine;
  limited: typeof limitedShowMachine;
  split: typeof splitPoolMachine;
}
export type Kind = keyof Charts;

/** A private, a ticket show or a tip split. */
interface ShowsTable {
  id: Generated<number>;
  kind: Kind;
  model_id: number;
  state: Json<unknown>;
  context: Json<unknown>;
  /** It still has the room: one private or ticket show at a time, and one split. */
  is_open: boolean;
  deadline_at: Date | null;
  created_at: Date;
  started_at: Date | null;
}

export type Show<K extends Kind> = Omit<Selectable<ShowsTable>, 'state' | 'context'> &
  Stored<Charts[K]>;

/** One viewer's part in a show, and once it has ended, their receipt. */
interface SeatsTable {
  id: Generated<number>;
  show_id: number;
  kind: Receipt['kind'];
  model_id: number;
  user_id: number;
  meter_id: number | null;
  /** A spy's. */
  chart: JsonWithDefault<{
    state: StateValueFrom<typeof spySeatMachine>;
    context: SpyQuote;
  } | null>;
  /** What is held for a ticket holder's recording. */
  recording_held: Generated<number>;
  /** A golden ticket, for which nothing is held. */
  is_pass: Generated<boolean>;
  created_at: Date;
  ended_at: Date | null;
  reason: Ending | null;
  seconds: Generated<number>;
  tokens: Generated<number>;
  fee: Generated<number>;
  refunded_tokens: Generated<number>;
  refunded_seconds: Generated<number>;
  /** The model's share, in millionths of a token. */
  earned: Generated<number>;
}

export type Seat = Selectable<SeatsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    shows: ShowsTable;
    seats: SeatsTable;
    /** Only what the model has changed. */
    show_prices: { model_id: number; prices: Json<Partial<ShowPrices>> };
    /** `occasion` is a UTC day for a room, and the id of a show for a show. */
    ratings: {
      model_id: number;
      user_id: number;
      mode: RatingMode;
      occasion: string;
      is_up: boolean;
    };
    /** Sums, so that a listing can sort by them. */
    rating_totals: { model_id: number; mode: RatingMode; ups: number; votes: number };
    airtime: { model_id: number; seconds: number; live_since: Date | null };
    /** The account's `cam_password` setting holds the id of the one in force. */
    cam_passwords: { id: string; model_id: number; hash: string };
    cam_unlocks: { password_id: string; visitor: string };
  }
}

export const showsMigrations: Migrations = {
  ...meterMigrations,
  '0112_shows': `
    create table shows (
      id bigint generated always as identity primary key,
      kind text not null check (kind in ('private', 'limited', 'split')),
      model_id bigint not null references users,
      state jsonb not null,
      context jsonb not null,
      is_open boolean not null,
      deadline_at timestamptz,
      created_at timestamptz not null,
      started_at timestamptz
    );
    create unique index shows_open on shows (model_id, (kind = 'split')) where is_open;
    create index shows_by_model on shows (model_id, id);
    create index shows_by_deadline on shows (deadline_at) where deadline_at is not null;

    create table seats (
      id bigint generated always as identity primary key,
      show_id bigint not null references shows,
      kind text not null check (kind in ('private', 'spy', 'ticket')),
      model_id bigint not null references users,
      user_id bigint not null references users,
      meter_id bigint unique references meters,
      chart jsonb,
      recording_held integer not null default 0,
      created_at timestamptz not null,
      ended_at timestamptz,
      reason text,
      seconds integer not null default 0,
      tokens integer not null default 0,
      fee integer not null default 0,
      refunded_tokens integer not null default 0,
      refunded_seconds integer not null default 0,
      earned bigint not null default 0
    );
    create unique index seats_open on seats (model_id, user_id) where ended_at is null;
    create index seats_by_show on seats (show_id);
    create index seats_by_user on seats (user_id, id);

    create table show_prices (model_id bigint primary key references users, prices jsonb not null);

    create table ratings (
      model_id bigint not null references users,
      user_id bigint not null references users,
      mode text not null,
      occasion text not null,
      is_up boolean not null,
      primary key (model_id, user_id, mode, occasion)
    );
    create table rating_totals (
      model_id bigint not null references users,
      mode text not null,
      ups integer not null,
      votes integer not null,
      primary key (model_id, mode)
    );
    create table airtime (
      model_id bigint primary key references users,
      seconds bigint not null,
      live_since timestamptz
    );

    create table cam_passwords (
      id text primary key,
      model_id bigint not null references users,
      hash text not null
    );
    create index cam_passwords_by_model on cam_passwords (model_id);
    create table cam_unlocks (
      password_id text not null references cam_passwords on delete cascade,
      visitor text not null,
      primary key (password_id, visitor)
    );`,
};

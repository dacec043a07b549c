import type { Generated, Selectable } from 'kysely';
import type { FanLevel } from '#protocol/fanclubs/rules.ts';
import type { FileKind, UploadStatus } from '#protocol/media/records.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface UploadsTable {
  id: string;
  user_id: number;
  /** What it is for, such as `media`, and which one of those. */
  use: string;
  ref: string | null;
  position: Generated<number>;
  caption: Generated<string>;
  /** Everyone shown, besides its owner. */
  performer_ids: Generated<number[]>;
  filename: string;
  size: number;
  kind: FileKind | null;
  status: UploadStatus;
  is_submitted: boolean;
  tries: number;
  deadline: Date | null;
  /** A process is working on it until then. */
  lease_until: Date | null;
  reason: string | null;
  /** The takedown that removed it. Undoing one brings back all that it removed. */
  removed_with: string | null;
  approved_at: Date | null;
  content_type: string | null;
  width: Generated<number>;
  height: Generated<number>;
  duration: Generated<number>;
  muted: Generated<boolean>;
  /** MD5, SHA-1 and SHA-256 of the bytes that were sent. */
  digests: Generated<string[]>;
  created_at: Date;
}

interface MediaTable {
  id: Generated<number>;
  user_id: number;
  name: string;
  description: Generated<string>;
  tags: Generated<string[]>;
  type_id: number;
  token_price: number;
  fanclub_access_level: FanLevel | null;
  is_free_no_auth: Generated<boolean>;
  is_exclusive: Generated<boolean>;
  is_cover_clear: Generated<boolean>;
  /** False for what was made for particular buyers, and for what the model took off sale. */
  is_listed: boolean;
  withdrawn_at: Date | null;
  /** These four describe its approved files. The count is 0 until it is published. */
  item_count: Generated<number>;
  cover_id: string | null;
  duration: Generated<number>;
  muted: Generated<boolean>;
  /** How many have it in their library. */
  takers: Generated<number>;
  published_at: Date | null;
  created_at: Date;
}

export type Upload = Selectable<UploadsTable>;
export type MediaRow = Selectable<MediaTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    uploads: UploadsTable;
    /** PDQ hashes: one for a picture, and one for each sampled frame of a video. */
    upload_hashes: { upload_id: string; hash: string };
    known_hashes: { list: string; hex: string; pdq: string | null };
    marked_copies: {
      upload_id: string;
      user_id: number;
      is_ready: boolean;
      lease_until: Date | null;
      asked_at: Date;
    };
    media: MediaTable;
    media_purchases: {
      user_id: number;
      media_id: number;
      tokens: number;
      transfer_id: number | null;
      source: string | null;
      is_hidden: Generated<boolean>;
      /** Locked until its buyer settles a reversed payment. */
      is_withheld: Generated<boolean>;
      created_at: Date;
    };
    media_playlists: { id: Generated<number>; user_id: number; name: string; media_ids: number[] };
    media_shops: {
      user_id: number;
      sells_all: boolean;
      sell_all_percent_off: number;
      is_watermarked: boolean;
    };
  }
}

export const mediaMigrations: Migrations = {
  '0180_uploads': `
    create table uploads (
      id text primary key,
      user_id bigint not null references users,
      use text not null,
      ref text,
      position integer not null default 0,
      caption text not null default '',
      performer_ids integer[] not null default '{}',
      filename text not null,
      size bigint not null,
      kind text,
      status text not null,
      is_submitted boolean not null,
      tries integer not null,
      deadline timestamptz,
      lease_until timestamptz,
      reason text,
      removed_with text,
      approved_at timestamptz,
      content_type text,
      width integer not null default 0,
      height integer not null default 0,
      duration integer not null default 0,
      muted boolean not null default false,
      digests text[] not null default '{}',
      created_at timestamptz not null
    );
    create index uploads_by_use on uploads (use, ref);
    create index uploads_by_user on uploads (user_id, use);
    create index uploads_by_status on uploads (status, created_at);
    create index uploads_by_deadline on uploads (deadline) where deadline is not null;
    create index uploads_by_takedown on uploads (removed_with) where removed_with is not null;

    create table upload_hashes (upload_id text not null references uploads, hash bit(256) not null);
    create index upload_hashes_by_upload on upload_hashes (upload_id);

    create table known_hashes (
      list text not null,
      hex text not null,
      pdq bit(256),
      primary key (hex, list)
    );

    create table marked_copies (
      upload_id text not null references uploads,
      user_id bigint not null references users,
      is_ready boolean not null,
      lease_until timestamptz,
      asked_at timestamptz not null,
      primary key (upload_id, user_id)
    );`,
  '0181_media': `
    create table media (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      name text not null,
      description text not null default '',
      tags text[] not null default '{}',
      type_id integer not null check (type_id in (1, 2)),
      token_price integer not null check (token_price >= 0),
      fanclub_access_level text,
      is_free_no_auth boolean not null default false,
      is_exclusive boolean not null default false,
      is_cover_clear boolean not null default false,
      is_listed boolean not null,
      withdrawn_at timestamptz,
      item_count integer not null default 0,
      cover_id text references uploads,
      duration integer not null default 0,
      muted boolean not null default false,
      takers integer not null default 0,
      published_at timestamptz,
      created_at timestamptz not null
    );
    create index media_by_model on media (user_id, published_at);
    create index media_on_sale on media (type_id, published_at) where is_listed and item_count > 0;

    create table media_purchases (
      user_id bigint not null references users,
      media_id bigint not null references media,
      tokens integer not null,
      transfer_id bigint,
      source text,
      is_hidden boolean not null default false,
      created_at timestamptz not null,
      primary key (user_id, media_id)
    );
    create index media_purchases_by_media on media_purchases (media_id, created_at);
    create index media_purchases_by_transfer on media_purchases (transfer_id);

    create table media_playlists (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      name text not null,
      media_ids integer[] not null
    );
    create index media_playlists_by_user on media_playlists (user_id);

    create table media_shops (
      user_id bigint primary key references users,
      sells_all boolean not null,
      sell_all_percent_off integer not null,
      is_watermarked boolean not null
    );`,
  '0232_withheld_media': `
    alter table media_purchases add column is_withheld boolean not null default false;
    create index media_purchases_withheld on media_purchases (user_id) where is_withheld;`,
};

import type { Generated, Selectable } from 'kysely';
import type { ChatUser } from '#protocol/room/records.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

interface RoomsTable {
  model_id: number;
  subject: Generated<string>;
  subject_color: Generated<string>;
  /** These two sum up `presence`, and change with it. */
  viewers: Generated<number>;
  is_model_present: Generated<boolean>;
  /** The paid show that has the room. */
  show_status: 'private' | 'limited' | null;
  is_standby: Generated<boolean>;
  has_ai_bot: Generated<boolean>;
  /** A ticket show's app, which takes the place of the room's own goal or game. */
  app_id: number | null;
  own_app_id: number | null;
  module_ids: Generated<number[]>;
  /** A viewer's camera is being shared. */
  has_cam2cam: Generated<boolean>;
}

/** What higher areas decide about a room, and everyone in it is told. */
export type RoomState = Pick<
  RoomRow,
  | 'show_status'
  | 'is_standby'
  | 'app_id'
  | 'own_app_id'
  | 'module_ids'
  | 'has_cam2cam'
  | 'has_ai_bot'
>;

export type RoomRow = Selectable<RoomsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    rooms: RoomsTable;
    /** The moderators' record. What viewers are shown comes from the room's events. */
    chat_lines: {
      id: Generated<number>;
      model_id: number;
      user_id: number;
      client_id: string;
      message: string;
      is_ignored: boolean;
      created_at: Date;
    };
    /** Each server process renews its own. When one lapses, its visitors go with it. */
    presence_leases: { node_id: string; expires_at: Date };
    /** One row for each person, room and process. A guest has no record. */
    presence: {
      model_id: number;
      visitor_key: string;
      node_id: string;
      record: Json<ChatUser | null>;
    };
  }
}

export const roomMigrations: Migrations = {
  '0006_room': `
    create table rooms (
      model_id bigint primary key references users,
      subject text not null default '',
      subject_color text not null default '',
      viewers integer not null default 0,
      is_model_present boolean not null default false
    );

    create table chat_lines (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      user_id bigint not null references users,
      client_id text not null,
      message text not null,
      is_ignored boolean not null,
      created_at timestamptz not null,
      unique (model_id, user_id, client_id)
    );
    create index chat_lines_by_age on chat_lines (created_at);

    create table presence_leases (node_id text primary key, expires_at timestamptz not null);
    create table presence (
      model_id bigint not null,
      visitor_key text not null,
      node_id text not null references presence_leases on delete cascade,
      record jsonb,
      primary key (model_id, visitor_key, node_id)
    );
    create index presence_by_node on presence (node_id);`,
  '0110_room_state': `
    alter table rooms
      add show_status text check (show_status in ('private', 'limited')),
      add is_standby boolean not null default false,
      add app_id integer,
      add has_cam2cam boolean not null default false;`,
  '0202_room_apps': `
    alter table rooms add own_app_id integer, add module_ids integer[] not null default '{}';`,
};

/** A room that nobody has entered has no row yet. */
export async function readRoom(db: Reader, modelId: number): Promise<RoomRow> {
  const row = await db
    .selectFrom('rooms')
    .selectAll()
    .where('model_id', '=', modelId)
    .executeTakeFirst();
  return (
    row ?? {
      model_id: modelId,
      subject: '',
      subject_color: '',
      viewers: 0,
      is_model_present: false,
      show_status: null,
      is_standby: false,
      app_id: null,
      own_app_id: null,
      module_ids: [],
      has_cam2cam: false,
      has_ai_bot: false,
    }
  );
}

/** Whoever announces a room's status or subject holds this, so the last word is the true one. */
export function lockRoom(tx: Tx, modelId: number): Promise<RoomRow> {
  return tx
    .insertInto('rooms')
    .values({ model_id: modelId })
    .onConflict((conflict) => conflict.column('model_id').doUpdateSet({ model_id: modelId }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

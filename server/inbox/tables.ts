import type { Generated } from 'kysely';
import type { FriendStatus, PrivateMessage } from '#protocol/inbox/records.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    private_messages: {
      id: Generated<number>;
      sender_id: number;
      recipient_id: number;
      text: string;
      sent_to: PrivateMessage['sentTo'];
      created_at: Date;
      /** Taken down by staff. */
      is_removed: Generated<boolean>;
    };
    /** One person's side of a conversation. */
    conversations: {
      user_id: number;
      other_id: number;
      is_open: boolean;
      unread: Generated<number>;
      /** They have deleted the messages up to this one. */
      cleared_through: Generated<number>;
      updated_at: Date;
    };
    /** One row for each of the two. */
    friendships: { user_id: number; other_id: number; status: FriendStatus };
    user_blocks: { user_id: number; blocked_id: number };
    online_friends: { user_id: number; until: Date };
  }
}

export const inboxMigrations: Migrations = {
  '0171_inbox': `
    create table private_messages (
      id bigint generated always as identity primary key,
      sender_id bigint not null references users,
      recipient_id bigint not null references users,
      text text not null,
      sent_to text,
      created_at timestamptz not null,
      is_removed boolean not null default false
    );
    create index private_messages_by_pair on private_messages (
      least(sender_id, recipient_id), greatest(sender_id, recipient_id), id
    );

    create table conversations (
      user_id bigint not null references users,
      other_id bigint not null references users,
      is_open boolean not null,
      unread integer not null default 0,
      cleared_through bigint not null default 0,
      updated_at timestamptz not null,
      primary key (user_id, other_id)
    );
    create index conversations_unread on conversations (user_id) where unread > 0;

    create table friendships (
      user_id bigint not null references users,
      other_id bigint not null references users,
      status text not null check (status in ('CONFIRMED', 'REQUESTED', 'TO_CONFIRM')),
      primary key (user_id, other_id)
    );

    create table user_blocks (
      user_id bigint not null references users,
      blocked_id bigint not null references users,
      primary key (user_id, blocked_id)
    );

    create unlogged table online_friends (user_id bigint primary key, until timestamptz not null);`,
};

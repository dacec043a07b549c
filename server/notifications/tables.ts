import type { Generated } from 'kysely';
import type { NotificationKind, Notify } from '#protocol/notifications/rules.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    notifications: {
      id: Generated<number>;
      user_id: number;
      kind: NotificationKind;
      text: string;
      path: string;
      model_id: number | null;
      created_at: Date;
      is_read: Generated<boolean>;
      is_dispatched: Generated<boolean>;
    };
    /** `topic` is a kind, or `room:ID` for one model's alerts. */
    notification_choices: { user_id: number; topic: string; notify: Json<Notify> };
    push_subscriptions: {
      id: string;
      user_id: number;
      login_id: string;
      endpoint: string;
      p256dh: string;
      auth: string;
    };
    phone_codes: { user_id: number; phone: string; code_hash: string; expires_at: Date };
    alert_queue: {
      id: Generated<number>;
      channel: 'push' | 'sms';
      /** A subscription's id, or a telephone number. */
      recipient: string;
      body: string;
      attempts: Generated<number>;
      due_at: Date;
    };
  }
}

export const notificationsMigrations: Migrations = {
  '0091_notifications': `
    create table notifications (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      kind text not null,
      text text not null,
      path text not null,
      model_id bigint references users,
      created_at timestamptz not null,
      is_read boolean not null default false,
      is_dispatched boolean not null default false
    );
    create index notifications_by_user on notifications (user_id, id);
    create index notifications_by_age on notifications (created_at);
    create index notifications_waiting on notifications (id) where not is_dispatched;

    create table notification_choices (
      user_id bigint not null references users,
      topic text not null,
      notify jsonb not null,
      primary key (user_id, topic)
    );

    create table push_subscriptions (
      id text primary key,
      user_id bigint not null references users,
      login_id text not null references logins on delete cascade,
      endpoint text not null,
      p256dh text not null,
      auth text not null
    );
    create index push_subscriptions_by_user on push_subscriptions (user_id);
    create index push_subscriptions_by_login on push_subscriptions (login_id);

    create table phone_codes (
      user_id bigint primary key references users,
      phone text not null,
      code_hash text not null,
      expires_at timestamptz not null
    );

    create table alert_queue (
      id bigint generated always as identity primary key,
      channel text not null,
      recipient text not null,
      body text not null,
      attempts integer not null default 0,
      due_at timestamptz not null
    );`,
};

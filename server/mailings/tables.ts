import type { Generated } from 'kysely';
import type { Mailing, MailingDraft, MailingList } from '#protocol/mailings/routes.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    mail_subscriptions: { user_id: number; list: MailingList; subscribed_at: Date };
    /** Only the latest, and not which link it was. */
    mail_clicks: { user_id: number; clicked_at: Date };
    mailings: MailingDraft &
      Pick<Mailing, 'state' | 'recipients'> & {
        id: Generated<number>;
        /** The id of the last account that it went to. */
        cursor: number;
        created_at: Date;
      };
  }
}

export const mailingsMigrations: Migrations = {
  '0264_mailings': `
    create table mail_subscriptions (
      user_id bigint not null references users,
      list text not null,
      subscribed_at timestamptz not null,
      primary key (user_id, list)
    );

    create table mail_clicks (
      user_id bigint primary key references users,
      clicked_at timestamptz not null
    );

    create table mailings (
      id bigint generated always as identity primary key,
      list text not null,
      subject text not null,
      text text not null,
      link text not null,
      state text not null,
      recipients int not null,
      cursor bigint not null,
      created_at timestamptz not null
    );`,
};

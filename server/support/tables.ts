import type { Generated, Selectable } from 'kysely';
import type { SiteLanguage } from '#protocol/languages/rules.ts';
import type { StaffTicket } from '#protocol/support/routes.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface TicketsTable extends Omit<StaffTicket, 'id' | 'username' | 'updated_at'> {
  id: Generated<number>;
  user_id: number | null;
  /** The language in which a guest is written to. */
  language: SiteLanguage;
  /** When it came to its state. */
  updated_at: Date;
  closes_at: Date | null;
}
export type Ticket = Selectable<TicketsTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    support_tickets: TicketsTable;
    support_messages: {
      id: Generated<number>;
      ticket_id: number;
      /** Null for what the asker wrote. */
      staff_id: number | null;
      text: string;
      created_at: Date;
    };
  }
}

export const supportMigrations: Migrations = {
  '0263_support': `
    create table support_tickets (
      id bigint generated always as identity primary key,
      user_id bigint references users,
      email text,
      language text not null,
      domain text not null,
      channel text not null,
      department text not null,
      queue text not null,
      topic text not null,
      subject text not null,
      state text not null,
      updated_at timestamptz not null,
      closes_at timestamptz,
      check ((user_id is null) <> (email is null))
    );
    create index support_tickets_by_user on support_tickets (user_id);
    create index support_tickets_by_state on support_tickets (state, updated_at);

    create table support_messages (
      id bigint generated always as identity primary key,
      ticket_id bigint not null references support_tickets on delete cascade,
      staff_id bigint references users,
      text text not null,
      created_at timestamptz not null
    );
    create index support_messages_by_ticket on support_messages (ticket_id, id);`,
};

import type { SignInProvider } from '#protocol/signin/routes.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** `subject` is the provider's id for the person. Nothing else of theirs is kept. */
    sign_in_connections: {
      user_id: number;
      provider: SignInProvider;
      subject: string;
      created_at: Date;
    };
  }
}

export const signInMigrations: Migrations = {
  '0311_sign_in_connections': `
    create table sign_in_connections (
      user_id bigint not null references users,
      provider text not null,
      subject text not null,
      created_at timestamptz not null,
      primary key (provider, subject),
      unique (user_id, provider)
    );`,
};

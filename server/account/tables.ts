import type { Generated, Selectable } from 'kysely';
import type { AccountFlag } from '#protocol/account/flags.ts';
import type { Settings } from '#protocol/account/settings.ts';
import type { ComplianceStatus, Gender, Membership, Role } from '#protocol/account/user.ts';
import type { AgeMethod } from '#protocol/verification/age-routes.ts';
import type { JsonWithDefault, Migrations } from '#server/platform/db/tables.ts';

interface UsersTable {
  id: Generated<number>;
  username: string;
  display_name: string;
  email: string;
  email_confirmed: Generated<boolean>;
  /** False if another account had the address first. That one alone gets links sent to it. */
  holds_email: Generated<boolean>;
  /** Each of these users lists this one too. */
  linked_ids: JsonWithDefault<number[]>;
  type: Generated<'member' | 'model'>;
  gender: Gender | null;
  membership: Membership;
  roles: Generated<Role[]>;
  flags: Generated<AccountFlag[]>;
  /** From any room, by a ban or a kick. While it is false, access has none to look up. */
  was_ever_removed: Generated<boolean>;
  birth_date: string | null;
  country_code: string | null;
  /** The white-label at which they signed up, and which their mails come from. */
  home_domain: string | null;
  tags: Generated<string[]>;
  bio: Generated<string>;
  /** Keys in the file store. */
  avatar_file: string | null;
  offline_picture_file: string | null;
  offline_video: JsonWithDefault<{ file: string; width: number; height: number } | null>;
  /** Only what differs from the defaults. */
  settings: JsonWithDefault<Partial<Settings>>;
  age_verified_at: Date | null;
  /** When each method last passed. Empty if staff or the demo vouched for them. */
  age_proofs: JsonWithDefault<Partial<Record<AgeMethod, number>>>;
  /** When a biller last accepted a card of theirs. */
  card_verified_at: Date | null;
  /** When they confirmed an authenticator. Null while two-factor login is off. */
  two_factor_at: Date | null;
  /** Approved means cleared to appear on camera. */
  compliance_status: Generated<ComplianceStatus>;
  suspended_until: Date | null;
  /** ISO 3166 codes, such as `DE` and `US-FL`. */
  blocked_countries: Generated<string[]>;
  blocked_states: Generated<string[]>;
  created_at: Date;
}

export type User = Selectable<UsersTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    users: UsersTable;
    /** Apart from `users`, so that no query for a user carries the hash along. */
    passwords: { user_id: number; hash: string };
    logins: {
      id: string;
      secret_hash: string;
      user_id: number;
      created_at: Date;
      expires_at: Date;
      user_agent: string | null;
      ip: string | null;
      last_seen_at: Date | null;
    };
    /** `secret` is encrypted. `last_step` is the newest half minute whose code was used. */
    authenticators: { user_id: number; secret: string; last_step: number };
    recovery_codes: { user_id: number; code_hash: string };
    mailed_links: {
      token_hash: string;
      purpose: 'confirm_email' | 'change_email' | 'reset_password';
      /** The new address, for a change. */
      email: string | null;
      user_id: number;
      expires_at: Date;
    };
  }
}

export const accountMigrations: Migrations = {
  '0002_account': `
    create table users (
      id bigint generated always as identity primary key,
      username text not null,
      display_name text not null,
      email text not null,
      email_confirmed boolean not null default false,
      type text not null default 'member' check (type in ('member', 'model')),
      gender text check (gender in ('f', 'm', 'c', 't')),
      membership text check (membership in ('vip', 'super_vip', 'premium')),
      roles text[] not null default '{}',
      birth_date date,
      country_code text,
      tags text[] not null default '{}',
      bio text not null default '',
      avatar_file text,
      offline_picture_file text,
      offline_video jsonb,
      settings jsonb not null default '{}',
      age_verified_at timestamptz,
      compliance_status text not null default 'none'
        check (compliance_status in ('none', 'pending', 'approved', 'rejected')),
      suspended_until timestamptz,
      blocked_countries text[] not null default '{}',
      blocked_states text[] not null default '{}',
      created_at timestamptz not null
    );
    create unique index users_username on users (lower(username));
    create unique index users_email on users (lower(email));

    create table passwords (user_id bigint primary key references users, hash text not null);

    create table logins (
      id text primary key,
      secret_hash text not null unique,
      user_id bigint not null references users,
      created_at timestamptz not null,
      expires_at timestamptz not null
    );
    create index logins_by_user on logins (user_id);

    create table mailed_links (
      token_hash text primary key,
      purpose text not null,
      user_id bigint not null references users,
      expires_at timestamptz not null
    );
    create index mailed_links_by_user on mailed_links (user_id);`,
  '0120_proofs': `
    alter table users add card_verified_at timestamptz, add two_factor_at timestamptz;`,
  '0122_security': `
    alter table users add age_proofs jsonb not null default '{}';
    alter table logins add user_agent text, add ip text, add last_seen_at timestamptz;
    create table authenticators (
      user_id bigint primary key references users,
      secret text not null,
      last_step bigint not null
    );
    create table recovery_codes (
      user_id bigint references users,
      code_hash text,
      primary key (user_id, code_hash)
    );`,
  '0310_addresses_and_links': `
    alter table users
      add holds_email boolean not null default true,
      add linked_ids jsonb not null default '[]';
    drop index users_email;
    create unique index users_email on users (lower(email)) where holds_email;
    create index users_unconfirmed on users (lower(email)) where not email_confirmed;
    alter table mailed_links add email text;`,
  '0321_home_domain': 'alter table users add home_domain text',
};

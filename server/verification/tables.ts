import type { Generated, Selectable } from 'kysely';
import type { AgeCheckStatus } from '#machines/verification/age-check.machine.ts';
import type { OnboardingContext } from '#machines/verification/onboarding.machine.ts';
import type { AgeRuleFields } from '#protocol/verification/age-rule-routes.ts';
import type { AgeMethod } from '#protocol/verification/age-routes.ts';
import type { ApplicationStatus, Purpose } from '#protocol/verification/application-routes.ts';
import type { PictureKind } from '#protocol/verification/fields.ts';
import type { PartnershipStatus } from '#protocol/verification/partner-routes.ts';
import type { Json, Migrations, Tables } from '#server/platform/db/tables.ts';

export type DocumentKind = Purpose | 'partner';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    age_rules: AgeRuleFields & { id: Generated<number> };
    /** Holds nothing that identifies a viewer beyond their account. */
    age_checks: {
      id: string;
      user_id: number;
      method: AgeMethod;
      status: AgeCheckStatus;
      /** The provider's id for the session, the token or the order. */
      reference: string | null;
      /** Encrypted: what a provider needs to be asked for the result. */
      credential: string | null;
      region: string | null;
      reason: string | null;
      is_provider_down: Generated<boolean>;
      asked_at: Date;
      created_at: Date;
      deadline: Date;
    };
    /** Once it has been decided, a row is a performer record and its details never change. */
    applications: {
      id: Generated<number>;
      user_id: number;
      purpose: Purpose;
      status: ApplicationStatus;
      context: Json<OnboardingContext>;
      deadline: Date | null;
      /** Encrypted. */
      details: string;
      liveness_code: string;
      proof: 'upload' | 'yoti' | null;
      scan: Generated<'none' | 'pending' | 'failed'>;
      scan_session: string | null;
      scan_started_at: Date | null;
      reason: string | null;
      created_at: Date;
      submitted_at: Date | null;
    };
    identity_pictures: {
      id: Generated<number>;
      user_id: number;
      application_id: number | null;
      age_check_id: string | null;
      kind: PictureKind;
      /** An encrypted JPEG. */
      bytes: Uint8Array;
    };
    legal_documents: {
      id: string;
      signer_id: number;
      kind: DocumentKind;
      /** The application or the partnership. */
      subject_id: number;
      /** Of the template. */
      version: string;
      /** Encrypted: the text, and the name that must sign it. */
      content: string;
      text_sha256: string;
      /** Encrypted: what was typed, and from which address. */
      signature: string | null;
      created_at: Date;
      expires_at: Date;
      signed_at: Date | null;
    };
    /** One row per invitation. An ended one stays, as the record of what was agreed and when. */
    partnerships: {
      id: Generated<number>;
      model_id: number;
      partner_id: number;
      status: PartnershipStatus;
      allows_distribution: Generated<boolean>;
      allows_download: Generated<boolean>;
      invited_at: Date;
      consented_at: Date | null;
      ended_at: Date | null;
    };
    /** Every show and upload, with everyone in it. */
    depictions: {
      id: Generated<number>;
      /** Set for a live show. */
      model_id: number | null;
      title: string;
      path: string;
      performer_ids: number[];
      produced_at: Date;
      /** An encrypted JPEG. */
      still: Uint8Array | null;
    };
    redirect_keys: { key_hash: string; target: string; expires_at: Date };
  }
}

export type AgeCheckRow = Selectable<Tables['age_checks']>;
export type ApplicationRow = Selectable<Tables['applications']>;
export type DocumentRow = Selectable<Tables['legal_documents']>;
export type PartnershipRow = Selectable<Tables['partnerships']>;

export const verificationMigrations: Migrations = {
  '0121_partnerships': `
    create table partnerships (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      partner_id bigint not null references users check (partner_id <> model_id),
      status text not null,
      allows_distribution boolean not null default false,
      allows_download boolean not null default false,
      invited_at timestamptz not null,
      consented_at timestamptz,
      ended_at timestamptz
    );
    create unique index partnerships_open on partnerships (model_id, partner_id) where ended_at is null;
    create index partnerships_by_partner on partnerships (partner_id);`,

  '0123_age_checks': `
    create table age_checks (
      id text primary key,
      user_id bigint not null references users,
      method text not null,
      status text not null,
      reference text,
      credential text,
      region text,
      reason text,
      is_provider_down boolean not null default false,
      asked_at timestamptz not null,
      created_at timestamptz not null,
      deadline timestamptz not null,
      constraint age_checks_reference unique (reference, method)
    );
    create index age_checks_by_user on age_checks (user_id, created_at);
    create index age_checks_open on age_checks (deadline) where status in ('pending', 'failed');

    create table redirect_keys (
      key_hash text primary key,
      target text not null,
      expires_at timestamptz not null
    );

    create table age_rules (
      id bigint generated always as identity primary key,
      place text not null,
      effective_on date not null default '2025-01-01',
      action text not null default 'verify' check (action in ('verify', 'block', 'open')),
      methods text[] not null default '{card,incode_estimate,yoti_document,yoti_digital,manual}',
      valid_minutes integer,
      notice text not null default '',
      source text not null default '',
      review_on date,
      constraint age_rules_place unique (place, effective_on)
    );
    insert into age_rules (place) values ('*');
    insert into age_rules (place, source)
      select 'US-' || state, 'State law. The list of states is incomplete.'
      from unnest(string_to_array(
        'AL AR AZ FL GA ID IN KS KY LA MO MS MT NC ND NE OH OK SC SD TN TX UT VA WV WY', ' ')) state;
    update age_rules set source = 'State law prescribes warnings. Put them in the notice.'
      where place = 'US-AL';
    update age_rules set methods = '{card,incode_document,yoti_digital,manual}',
      source = 'State law asks for an anonymous and a standard method.' where place = 'US-FL';
    update age_rules set valid_minutes = 60, source = 'Tenn. Code 39-17-912' where place = 'US-TN';
    update age_rules set source = 'Utah SB 73. Physical location counts, even through a VPN.'
      where place = 'US-UT';
    insert into age_rules (place, methods, source) values
      ('GB', '{incode_estimate,yoti_document,yoti_digital,manual}',
        'Online Safety Act. Debit cards do not qualify, and the card check cannot tell them apart.'),
      ('FR', '{incode_estimate,yoti_document,yoti_digital}',
        'Needs an independent verifier with a double-anonymous option. Block unless yours has one.'),
      ('IT', '{yoti_digital}',
        'Listed sites need a double-anonymous check on each visit. Block if yours is listed.'),
      ('DE', '{yoti_document,yoti_digital}',
        'Needs identification, and authentication on each use. Block unless counsel agrees.');`,

  '0124_performers': `
    create table applications (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      purpose text not null,
      status text not null,
      context jsonb not null,
      deadline timestamptz,
      details text not null,
      liveness_code text not null,
      proof text,
      scan text not null default 'none',
      scan_session text unique,
      scan_started_at timestamptz,
      reason text,
      created_at timestamptz not null,
      submitted_at timestamptz
    );
    create index applications_by_user on applications (user_id, id);
    create unique index applications_open on applications (user_id) where status in ('draft', 'pending');
    create index applications_by_deadline on applications (deadline) where deadline is not null;

    create table identity_pictures (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      application_id bigint references applications,
      age_check_id text references age_checks,
      kind text not null,
      bytes bytea not null,
      check (num_nonnulls(application_id, age_check_id) = 1)
    );
    create index identity_pictures_by_application on identity_pictures (application_id);
    create index identity_pictures_by_check on identity_pictures (age_check_id);

    create table legal_documents (
      id text primary key,
      signer_id bigint not null references users,
      kind text not null,
      subject_id bigint not null,
      version text not null,
      content text not null,
      text_sha256 text not null,
      signature text,
      created_at timestamptz not null,
      expires_at timestamptz not null,
      signed_at timestamptz
    );
    create index legal_documents_by_signer on legal_documents (signer_id);

    create table depictions (
      id bigint generated always as identity primary key,
      model_id bigint references users,
      title text not null,
      path text not null,
      performer_ids integer[] not null,
      produced_at timestamptz not null,
      still bytea,
      unique (model_id, produced_at)
    );
    create index depictions_by_performer on depictions using gin (performer_ids);
    create index depictions_without_still on depictions (produced_at)
      where still is null and model_id is not null;`,
};

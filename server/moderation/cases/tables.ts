import type { Generated, Selectable } from 'kysely';
import type { CaseContext } from '#machines/moderation/case.machine.ts';
import type { CaseState, ReportKind, ReportReason } from '#protocol/moderation/cases.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

interface CasesTable {
  id: Generated<number>;
  kind: ReportKind;
  target_id: string;
  owner_id: number | null;
  title: string;
  path: string | null;
  state: CaseState;
  context: Json<CaseContext>;
  /** These three repeat the context, for the queue. */
  reason: ReportReason;
  severity: number;
  deadline_at: Date | null;
  /** A legal hold, on the target and on all that its owner has. */
  held_until: Date | null;
  assignee_id: number | null;
  /** What the owner was last told. */
  explanation: Generated<string>;
  /** Staff missed a deadline. */
  was_late: Generated<boolean>;
  /** It was escalated, so only admins see its reports and evidence. */
  is_restricted: Generated<boolean>;
  is_purged: Generated<boolean>;
  created_at: Date;
  closed_at: Date | null;
}

export type CaseRow = Selectable<CasesTable>;

interface OfCase {
  id: Generated<number>;
  case_id: number;
  created_at: Date;
}

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    cases: CasesTable;
    case_reports: OfCase & {
      receipt: string;
      reporter_id: number | null;
      reason: ReportReason;
      /** What the reporter called the place. */
      location: string;
      /** The details and any claimant, encrypted. Null once purged. */
      sealed: string | null;
    };
    case_evidence: OfCase & {
      /** Either encrypted text, or the key and media type of an encrypted file. */
      sealed_text: string | null;
      file_key: string | null;
      file_type: string | null;
      sha256: string;
    };
    case_history: OfCase & { actor_id: number | null; action: string; note: string };
    authority_reports: OfCase & { authority: string; reference: string };
  }
}

export const caseMigrations: Migrations = {
  '0162_cases': `
    alter table cases
      add column assignee_id bigint references users,
      add column explanation text not null default '',
      add column was_late boolean not null default false,
      add column is_restricted boolean not null default false,
      add column is_purged boolean not null default false;
    create index cases_by_age on cases (created_at);

    create table case_reports (
      id bigint generated always as identity primary key,
      case_id bigint not null references cases,
      receipt text not null,
      reporter_id bigint references users,
      reason text not null,
      location text not null,
      sealed text,
      created_at timestamptz not null
    );
    create index case_reports_by_case on case_reports (case_id);
    create index case_reports_by_receipt on case_reports (receipt);

    create table case_evidence (
      id bigint generated always as identity primary key,
      case_id bigint not null references cases,
      sealed_text text,
      file_key text,
      file_type text,
      sha256 text not null,
      created_at timestamptz not null,
      unique (case_id, sha256)
    );

    create table case_history (
      id bigint generated always as identity primary key,
      case_id bigint not null references cases,
      actor_id bigint references users,
      action text not null,
      note text not null,
      created_at timestamptz not null
    );
    create index case_history_by_case on case_history (case_id);

    create table authority_reports (
      id bigint generated always as identity primary key,
      case_id bigint not null references cases,
      authority text not null,
      reference text not null,
      created_at timestamptz not null
    );
    create index authority_reports_by_case on authority_reports (case_id);`,
};

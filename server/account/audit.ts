import type { Generated } from 'kysely';
import type { Tx } from '#server/platform/db/database.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';
import type { Platform } from '#server/platform/index.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    audit_log: {
      id: Generated<number>;
      actor_id: number | null;
      action: string;
      subject_id: number | null;
      details: Json<Record<string, unknown>>;
      created_at: Date;
    };
  }
}

export const auditMigrations: Migrations = {
  '0090_audit': `
    create table audit_log (
      id bigint generated always as identity primary key,
      actor_id bigint references users,
      action text not null,
      subject_id bigint references users,
      details jsonb not null,
      created_at timestamptz not null
    );
    create index audit_log_by_actor on audit_log (actor_id, id);
    create index audit_log_by_subject on audit_log (subject_id, id);

    create function refuse_audit_change() returns trigger language plpgsql as $$
      begin raise exception 'The audit log is append-only.'; end $$;
    create trigger audit_log_append_only before update or delete or truncate on audit_log
      execute function refuse_audit_change();`,
};

export interface AuditEntry {
  /** Null when the server acted by itself. */
  actor: { id: number } | null;
  /** Such as `payout.approve`. */
  action: string;
  /** The user whom it concerns. */
  subjectId?: number;
  details?: Record<string, unknown>;
}

/** Records who did what, in the transaction that does it. */
export type Audit = (tx: Tx, entry: AuditEntry) => Promise<void>;

export function createAudit({ clock }: Platform): Audit {
  return async (tx, { actor, action, subjectId, details = {} }) => {
    await tx
      .insertInto('audit_log')
      .values({
        actor_id: actor?.id ?? null,
        action,
        subject_id: subjectId ?? null,
        details: JSON.stringify(details),
        created_at: clock.date(),
      })
      .execute();
  };
}

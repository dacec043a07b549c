import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import {
  reviewRoutes,
  type Decision,
  type ListedApplication,
} from '#protocol/verification/review-routes.ts';
import { findUser, isAdmin, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import { openPhoto } from '../pictures.ts';
import type { ApplicationRow } from '../tables.ts';
import type { Applications } from './applications.ts';

const QUEUE_LENGTH = 200;
const ACCESSES_SHOWN = 20;

export type Decide = (
  tx: Tx,
  application: ApplicationRow,
  verdict: Decision,
  by: User | null,
) => Promise<void>;

/** Drafts are the applicant's own, and no record yet. */
export const sentApplications = (db: Reader) =>
  db
    .selectFrom('applications')
    .innerJoin('users', 'users.id', 'user_id')
    .selectAll('applications')
    .select('username')
    .where('status', '<>', 'draft');

export const listed = ({
  id,
  username,
  purpose,
  status,
  submitted_at,
}: ApplicationRow & { username: string }): ListedApplication => ({
  ...{ id, username, purpose, status },
  submitted_at: submitted_at?.toISOString() ?? null,
});

/** Everyone who has read, seen, found or exported something of this user's, newest first. */
export const accessesOf = (db: Reader, userId: number) =>
  db
    .selectFrom('audit_log')
    .innerJoin('users', 'users.id', 'actor_id')
    .select(['username', 'action', 'audit_log.created_at as at'])
    .where('subject_id', '=', userId)
    .where('action', 'like', 'record.%')
    .orderBy('audit_log.id', 'desc');

function yearsSince(date: string, now: Date): number {
  const today = now.toISOString().slice(0, 10);
  return (
    Number(today.slice(0, 4)) - Number(date.slice(0, 4)) - Number(today.slice(4) < date.slice(4))
  );
}

export function serveReview(
  { platform: { db, clock, vault }, account }: Parts,
  applications: Applications,
): Decide {
  const { router, audit } = account;
  const picturesOf = (reader: Reader) =>
    reader.selectFrom('identity_pictures').select(['id', 'kind', 'age_check_id']).orderBy('id');

  /** A moderator sees an ID only while it waits for a decision. After that it is the custodian's. */
  async function findFor(
    tx: Tx,
    id: number,
    staff: User,
  ): Promise<ApplicationRow & { username: string }> {
    const row = await sentApplications(tx).where('applications.id', '=', id).executeTakeFirst();
    if (!row) throw shellRefusals.not_found();
    if (row.status !== 'pending' && !isAdmin(staff))
      throw shellRefusals.forbidden({ who: 'admins' });
    return row;
  }

  const decide: Decide = async (tx, application, verdict, actor) => {
    const isTaken =
      verdict.decision === 'approve'
        ? await applications.advance(tx, application, { type: 'review.approve' })
        : await applications.advance(
            tx,
            application,
            { type: 'review.reject' },
            { reason: verdict.reason },
          );
    if (!isTaken) {
      throw application.status === 'pending'
        ? verificationRefusals.id_expired()
        : verificationRefusals.application_closed();
    }
    const details = { application: application.id };
    await audit(tx, {
      actor,
      action: `application.${verdict.decision}`,
      subjectId: application.user_id,
      details,
    });
  };

  router.handle(reviewRoutes.queue, async () => {
    const waiting = await sentApplications(db.root)
      .where('status', '=', 'pending')
      .orderBy('submitted_at')
      .limit(QUEUE_LENGTH)
      .execute();
    const checks = await db.root
      .selectFrom('age_checks')
      .innerJoin('users', 'users.id', 'user_id')
      .select(['age_checks.id', 'username', 'age_checks.created_at'])
      .where('method', '=', 'manual')
      .where('status', '=', 'pending')
      .orderBy('age_checks.created_at')
      .limit(QUEUE_LENGTH)
      .execute();
    const pictures = await picturesOf(db.root).where('age_check_id', 'is not', null).execute();
    return {
      ...OK,
      applications: waiting.map(listed),
      age_checks: checks.map((check) => ({
        ...check,
        created_at: check.created_at.toISOString(),
        pictures: pictures.filter(({ age_check_id }) => age_check_id === check.id),
      })),
    };
  });

  router.handle(reviewRoutes.record, ({ params, visitor: { user: actor } }) =>
    db.transaction(async (tx) => {
      const row = await findFor(tx, Number(params.id), actor);
      await audit(tx, {
        actor,
        action: 'record.read',
        subjectId: row.user_id,
        details: { application: row.id },
      });
      const details = applications.detailsOf(row);
      const agreement = await tx
        .selectFrom('legal_documents')
        .select(({ fn }) => fn.max('signed_at').as('signed_at'))
        .where('signer_id', '=', row.user_id)
        .where('kind', '=', row.purpose)
        .where('subject_id', '=', row.id)
        .executeTakeFirst();
      const accesses = await accessesOf(tx, row.user_id).limit(ACCESSES_SHOWN).execute();
      const record = {
        ...row,
        ...listed(row),
        details,
        age_years: yearsSince(details.birth_date, clock.date()),
        account_birth_date: (await findUser(tx, row.user_id))?.birth_date ?? null,
        pictures: await picturesOf(tx).where('application_id', '=', row.id).execute(),
        signed_at: agreement?.signed_at?.toISOString() ?? null,
        accesses: accesses.map((access) => ({ ...access, at: access.at.toISOString() })),
      };
      return { ...OK, record };
    }),
  );

  router.handle(reviewRoutes.picture, ({ params, visitor: { user: actor } }) =>
    db.transaction(async (tx) => {
      const picture = await tx
        .selectFrom('identity_pictures')
        .selectAll()
        .where('id', '=', Number(params.id))
        .executeTakeFirst();
      if (!picture) throw shellRefusals.not_found();
      if (picture.application_id !== null) await findFor(tx, picture.application_id, actor);
      await audit(tx, {
        actor,
        action: 'record.picture',
        subjectId: picture.user_id,
        details: { kind: picture.kind },
      });
      return openPhoto(vault, picture);
    }),
  );

  router.handle(reviewRoutes.decideApplication, async ({ params, body, visitor: { user } }) => {
    await db.transaction(async (tx) => {
      const { id, user_id } = await findFor(tx, Number(params.id), user);
      if (user_id === user.id) throw verificationRefusals.own_review();
      await applications.lock(tx, user_id);
      const row = await findFor(tx, id, user);
      // It was taken back, changed and sent again while the reviewer looked at the old one.
      if (row.submitted_at?.toISOString() !== body.submitted_at)
        throw verificationRefusals.application_closed();
      await decide(tx, row, body.verdict, user);
    });
    return OK;
  });

  return decide;
}

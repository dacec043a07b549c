import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { ageRoutes, VERIFY_AGE_PATH } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { reviewRoutes } from '#protocol/verification/review-routes.ts';
import { lockUser, type Member } from '#server/account/index.ts';
import type { Parts } from '../parts.ts';
import { readPhotos, storePhotos } from '../pictures.ts';
import { countTry } from '../tries.ts';
import type { AgeChecks } from './checks.ts';

/** Review by staff, which the specification calls `zendesk`. */
export function serveManualChecks(
  { platform, account, notifications }: Parts,
  checks: AgeChecks,
  admit: (member: Member, method: 'manual') => void,
): void {
  const { db, vault, clock } = platform;

  account.router.handle(ageRoutes.askForReview, async ({ body, visitor }) => {
    const { user, place } = visitor;
    admit(visitor, 'manual');
    await countTry(platform, user.id);
    const photos = await readPhotos(body);
    await db.transaction(async (tx) => {
      await lockUser(tx, user.id);
      const waiting = await tx
        .selectFrom('age_checks')
        .select('id')
        .where('user_id', '=', user.id)
        .where('method', '=', 'manual')
        .where('status', '=', 'pending')
        .executeTakeFirst();
      if (waiting) throw verificationRefusals.review_pending();
      const { id } = await checks.open(tx, { userId: user.id, method: 'manual', place });
      await storePhotos(tx, vault, { user_id: user.id, age_check_id: id }, photos);
    });
    return OK;
  });

  account.router.handle(reviewRoutes.decideAge, async ({ params, body: { verdict }, visitor }) => {
    await db.transaction(async (tx) => {
      const check = await tx
        .selectFrom('age_checks')
        .select(['id', 'user_id'])
        .where('id', '=', params.id)
        .where('method', '=', 'manual')
        .executeTakeFirst();
      if (!check) throw shellRefusals.not_found();
      if (check.user_id === visitor.user.id) throw verificationRefusals.own_review();

      const reason = verdict.decision === 'reject' ? verdict.reason : null;
      const before = await checks.advance(tx, check, reason ? 'check.failed' : 'check.passed');
      if (before.status !== 'pending' || before.deadline <= clock.date())
        throw verificationRefusals.application_closed();
      await tx.updateTable('age_checks').set({ reason }).where('id', '=', check.id).execute();
      await account.audit(tx, {
        actor: visitor.user,
        action: `age_check.${verdict.decision}`,
        subjectId: check.user_id,
      });
      await notifications.send(tx, check.user_id, {
        kind: 'account',
        text: reason ? `We could not verify your age: ${reason}` : 'Your age is verified.',
        path: VERIFY_AGE_PATH,
      });
    });
    return OK;
  });
}

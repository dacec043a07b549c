import { demoRoutes } from '#protocol/demo/routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { PerformerDetails } from '#protocol/verification/application-routes.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { specimens } from './art/specimens.ts';

/** Invented names. The applicant's is the one that waits for review. */
const LEGAL_NAMES = {
  demo_model: 'Alex Specimen',
  demo_model2: 'Blair Specimen',
  demo_member: 'Casey Specimen',
  demo_member2: 'Drew Specimen',
  demo_applicant: 'Emery Specimen',
};

export function serveForgetAge({ platform: { db }, account }: App): void {
  account.router.handle(demoRoutes.forgetAge, async ({ visitor: { user } }) => {
    await db.transaction(async (tx) => {
      await account.updateUser(tx, user.id, {
        age_verified_at: null,
        age_proofs: '{}',
        card_verified_at: null,
      });
      await tx
        .deleteFrom('identity_pictures')
        .where('user_id', '=', user.id)
        .where('age_check_id', 'is not', null)
        .execute();
      await tx.deleteFrom('age_checks').where('user_id', '=', user.id).execute();
    });
    return OK;
  });
}

/** Takes the demo's accounts through the real onboarding, and leaves one invitation to answer. */
export async function seedVerification({
  platform: { db, clock },
  verification,
}: App): Promise<void> {
  if (await db.root.selectFrom('applications').select('id').limit(1).executeTakeFirst()) return;
  const { onboarding } = verification;
  const { id_front, selfie } = await specimens();

  async function onboard(tx: Tx, user: User, legal_name: string): Promise<void> {
    const details: PerformerDetails = {
      ...{ legal_name, other_names: user.display_name, birth_date: user.birth_date ?? '' },
      ...{ address: '1 Example Street, Sampletown', country: 'US', document_type: 'passport' },
      document_number: `X${String(user.id).padStart(7, '0')}`,
      id_expires_on: clock
        .date(3650 * DAY)
        .toISOString()
        .slice(0, 10),
    };
    await onboarding.saveDetails(tx, user, 'camera', details);
    await onboarding.addProof(tx, await onboarding.lockDraft(tx, user.id), 'yoti', [
      { kind: 'id_front', jpeg: id_front },
      { kind: 'selfie', jpeg: selfie },
    ]);
    const documentId = await onboarding.drawAgreement(tx, user);
    await onboarding.sign(tx, user.id, documentId, { typed: legal_name, ip: '127.0.0.1' });
    await onboarding.submit(tx, user.id);
    const sent = await onboarding.lock(tx, user.id, 'pending');
    if (sent && user.compliance_status === 'approved')
      await onboarding.decide(tx, sent, { decision: 'approve' }, null);
  }

  await db.transaction(async (tx) => {
    const ids = [0];
    for (const [username, legalName] of Object.entries(LEGAL_NAMES)) {
      const user = await findUserByName(tx, username);
      if (!user) continue;
      await onboard(tx, user, legalName);
      if (username === 'demo_model2') await onboarding.invite(tx, user, 'demo_member2');
      ids.push(user.id);
    }
    // This stands for the past, so nobody is told.
    await tx
      .deleteFrom('notifications')
      .where('user_id', 'in', ids)
      .where('kind', '=', 'account')
      .execute();
  });
}

import { OK } from '#protocol/schemas.ts';
import { applicationRoutes, type Application } from '#protocol/verification/application-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import { readPhotos } from '../pictures.ts';
import type { ApplicationRow } from '../tables.ts';
import { countTry } from '../tries.ts';
import { TITLES } from './agreements.ts';
import { findApplication, type Applications } from './applications.ts';
import type { Applying } from './applying.ts';
import type { Partners } from './partners.ts';

interface Neighbours {
  applications: Applications;
  applying: Applying;
  partners: Partners;
  canScan: boolean;
}

export function serveApplications(
  { platform, account }: Parts,
  { applications, applying, partners, canScan }: Neighbours,
): void {
  const { db } = platform;
  const { router } = account;

  async function act(work: (tx: Tx) => Promise<unknown>): Promise<typeof OK> {
    await db.transaction(work);
    return OK;
  }

  const describe = (row: ApplicationRow): Application => ({
    ...row,
    details: applications.detailsOf(row),
    is_signed: row.context.hasSigned,
    submitted_at: row.submitted_at?.toISOString() ?? null,
  });

  account.extendIdentity(async (reader, { user }) => {
    const newest = user && (await findApplication(reader, user.id));
    const status = user?.compliance_status ?? 'none';
    return {
      user: {
        identity_application: Boolean(newest) || status !== 'none',
        is_camsoda_terms_accepted: status === 'approved' || Boolean(newest?.context.hasSigned),
        compliance_reject_reason: status === 'rejected' ? (newest?.reason ?? null) : null,
      },
    };
  });

  router.handle(applicationRoutes.standing, async ({ visitor: { user } }) => {
    const newest = await findApplication(db.root, user.id);
    const approved = await findApplication(db.root, user.id, 'approved');
    const signed = await db.root
      .selectFrom('legal_documents')
      .select(['id', 'kind', 'signed_at'])
      .where('signer_id', '=', user.id)
      .where('signed_at', 'is not', null)
      .orderBy('signed_at', 'desc')
      .limit(50)
      .execute();
    return {
      ...OK,
      compliance_status: user.compliance_status,
      cleared_until: approved ? applications.detailsOf(approved).id_expires_on : null,
      application: newest ? describe(newest) : null,
      can_scan: canScan,
      signed_documents: signed.map(({ id, kind, signed_at }) => ({
        id,
        title: TITLES[kind],
        signed_at: signed_at?.toISOString() ?? '',
      })),
    };
  });

  router.handle(applicationRoutes.saveDetails, ({ body: { purpose, ...details }, visitor }) =>
    act((tx) => applying.saveDetails(tx, visitor.user, purpose, details)),
  );

  router.handle(applicationRoutes.savePictures, async ({ body, visitor: { user } }) => {
    await countTry(platform, user.id, 'pictures');
    const photos = await readPhotos(body);
    return act(async (tx) =>
      applying.addProof(tx, await applying.lockDraft(tx, user.id), 'upload', photos),
    );
  });

  router.handle(applicationRoutes.agreement, async ({ visitor }) => ({
    ...OK,
    document_id: await db.transaction((tx) => applying.drawAgreement(tx, visitor.user)),
  }));

  router.handle(applicationRoutes.submit, ({ visitor }) =>
    act((tx) => applying.submit(tx, visitor.user.id)),
  );

  router.handle(applicationRoutes.recall, ({ visitor }) =>
    act(async (tx) => {
      const pending = await applications.lock(tx, visitor.user.id, 'pending');
      if (!pending) throw verificationRefusals.application_closed();
      await applications.advance(tx, pending, { type: 'application.recall' });
    }),
  );

  router.handle(applicationRoutes.withdraw, ({ visitor: { user } }) =>
    act(async (tx) => {
      // Or a reviewer could put them back on camera after they have said no.
      const pending = await applications.lock(tx, user.id, 'pending');
      if (pending) await applications.advance(tx, pending, { type: 'application.recall' });
      await partners.withdrawAll(tx, user.id);
      const approved = await findApplication(tx, user.id, 'approved');
      if (approved) await applications.advance(tx, approved, { type: 'consent.withdraw' });
      else await account.updateUser(tx, user.id, { compliance_status: 'none' });
      await account.audit(tx, { actor: user, action: 'consent.withdraw', subjectId: user.id });
    }),
  );
}

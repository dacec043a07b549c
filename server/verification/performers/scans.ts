import { localPathOr } from '#protocol/account/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { applicationRoutes, IDENTITY_PATH } from '#protocol/verification/application-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import type { Parts } from '../parts.ts';
import { readPhotos } from '../pictures.ts';
import { createYotiScan } from '../providers/yoti-scan.ts';
import type { IssueRedirect } from '../redirects.ts';
import { countTry } from '../tries.ts';
import type { Applications } from './applications.ts';
import type { Applying } from './applying.ts';

/** Lets an applicant scan their ID and face at Yoti instead of uploading pictures. False if it is off. */
export function serveScans(
  { platform, account }: Parts,
  {
    applications,
    applying,
    issueRedirect,
  }: { applications: Applications; applying: Applying; issueRedirect: IssueRedirect },
): boolean {
  const { db, clock, jobs, log } = platform;
  const yoti = createYotiScan(platform);
  const waiting = () =>
    db.root.selectFrom('applications').selectAll().where('scan', '=', 'pending');

  async function collect(sessionId: string): Promise<void> {
    const application = await waiting().where('scan_session', '=', sessionId).executeTakeFirst();
    if (!application || !yoti) return;
    const isOverdue = clock.date(-DAY) > (application.scan_started_at ?? clock.date());
    const result = isOverdue ? 'failed' : await yoti.resultOf(sessionId);
    if (result === 'pending') return;
    const photos =
      result === 'failed' ? undefined : await readPhotos(result).catch(() => undefined);

    await db.transaction(async (tx) => {
      const draft = await applications.lock(tx, application.user_id, 'draft');
      if (draft?.scan !== 'pending' || draft.scan_session !== sessionId) return;
      if (photos) await applying.addProof(tx, draft, 'yoti', photos);
      else
        await tx
          .updateTable('applications')
          .set({ scan: 'failed' })
          .where('id', '=', draft.id)
          .execute();
    });
  }

  account.router.handle(applicationRoutes.scan, async ({ body, visitor: { user }, request }) => {
    if (!yoti) throw verificationRefusals.provider_off({ provider: 'Yoti' });
    const { id } = await db.transaction((tx) => applying.lockDraft(tx, user.id));
    await countTry(platform, user.id);
    const back = await issueRedirect(localPathOr(body.next, IDENTITY_PATH), request.headers.host);
    const { sessionId, url } = await yoti.start(id, back.url);
    await db.root
      .updateTable('applications')
      .set({ scan: 'pending', scan_session: sessionId, scan_started_at: clock.date() })
      .where('id', '=', id)
      .where('status', '=', 'draft')
      .execute();
    return { ...OK, url };
  });

  account.router.handle(applicationRoutes.scanCallback, async ({ body, request }) => {
    if (!yoti) throw shellRefusals.not_found();
    yoti.authenticate(request.headers.authorization);
    await collect(body.session_id);
    return OK;
  });

  // In case a notification was lost.
  jobs.every(2 * MINUTE, 'ID scans', async (stopping) => {
    for (const { scan_session } of await waiting().execute()) {
      if (stopping.aborted) return;
      await collect(scan_session ?? '').catch((error: unknown) =>
        log.warn({ err: error }, 'an ID scan could not be collected'),
      );
    }
  });

  return yoti !== undefined;
}

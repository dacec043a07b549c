import { Readable } from 'node:stream';
import * as z from 'zod/mini';
import { accountRefusals } from '#protocol/account/refusals.ts';
import {
  DELETIONS_PER_PAGE,
  privacyRoutes,
  type DeletionStanding,
} from '#protocol/privacy/routes.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { withAllRoles, type Member } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { readCatalogue } from './catalogue.ts';
import { formerUser } from './closing.ts';
import { createDeletions, findDeletion } from './deletions.ts';
import { retainedKinds } from './erasing.ts';
import { exportOf } from './export.ts';
import { mailNews } from './mails.ts';
import { affairsOf } from './obstacles.ts';
import type { PartsBelow, PrivacyParts } from './parts.ts';
import { privacySettings } from './settings.ts';

export { privacySettings } from './settings.ts';
export { privacyMigrations } from './tables.ts';

const TICKET_MS = 10 * MINUTE;
/** Making an export reads every table. */
const DOWNLOAD_RATE = { count: 5, seconds: 3600 };

const exportTicket = z.object({ loginId: z.string(), expires: z.number() });

function serveExport(parts: PrivacyParts): void {
  const { platform, account } = parts;
  const { db, clock, signer, limiter } = platform;

  account.router.handle(
    privacyRoutes.requestExport,
    async ({ body, visitor: { user, loginId } }) => {
      await account.proveOwner(user, body);
      await db.transaction((tx) => mailNews(platform, tx, user, 'exported'));
      const ticket = signer.seal('export', { loginId, expires: clock.now() + TICKET_MS });
      return { ...OK, url: pathOf(privacyRoutes.downloadExport, { query: { ticket } }) };
    },
  );

  account.router.handle(privacyRoutes.downloadExport, async ({ query, visitor, reply }) => {
    const ticket = signer.open('export', query.ticket, exportTicket);
    if (ticket?.loginId !== visitor.loginId || ticket.expires < clock.now())
      throw accountRefusals.link_expired();
    await limiter.take(`export:${visitor.user.id}`, DOWNLOAD_RATE);
    reply.header('content-disposition', 'attachment; filename="my-data.zip"');
    return Readable.from(exportOf(parts, withAllRoles(visitor) ?? visitor.user));
  });
}

function serveDeletion(parts: PrivacyParts): void {
  const { platform, account, catalogue } = parts;
  const { db, clock } = platform;
  const { graceDays, retentionYears } = platform.settings(privacySettings);
  const deletions = createDeletions(parts);

  async function standingOf(visitor: Member): Promise<DeletionStanding> {
    const user = withAllRoles(visitor) ?? visitor.user;
    const { obstacles, tokens, unpaidCents } = await affairsOf(parts, db.root, user);
    return {
      ...{ ...OK, obstacles, tokens, unpaid_cents: unpaidCents },
      ...{ grace_days: graceDays, retention_years: retentionYears },
      closes_at: (await findDeletion(db.root, user.id))?.deadline?.toISOString() ?? null,
      retained: await retainedKinds(db.root, { catalogue, userId: user.id, now: clock.date() }),
    };
  }

  account.router.handle(privacyRoutes.standing, ({ visitor }) => standingOf(visitor));

  account.router.handle(privacyRoutes.requestDeletion, async ({ body, visitor }) => {
    await account.proveOwner(visitor.user, body);
    await deletions.request(visitor.user.id);
    return standingOf(visitor);
  });

  account.router.handle(privacyRoutes.cancelDeletion, async ({ visitor }) => {
    await deletions.cancel(visitor.user.id);
    return standingOf(visitor);
  });
}

function serveStaffList({ platform, account }: PrivacyParts): void {
  account.router.handle(privacyRoutes.deletions, ({ query, visitor }) =>
    platform.db.transaction(async (tx) => {
      const all = tx.selectFrom('account_deletions');
      const { total } = await all
        .select(({ fn }) => fn.countAll<number>().as('total'))
        .executeTakeFirstOrThrow();
      const rows = await all
        .innerJoin('users', 'users.id', 'user_id')
        .select(['user_id', 'username', 'state', 'requested_at', 'deadline', 'sealed'])
        .orderBy('requested_at', 'desc')
        .orderBy('user_id')
        .limit(DELETIONS_PER_PAGE)
        .offset((query.page - 1) * DELETIONS_PER_PAGE)
        .execute();
      for (const { user_id: subjectId } of rows.filter(({ sealed }) => sealed))
        await account.audit(tx, { actor: visitor.user, action: 'account.unseal', subjectId });
      const deletions = rows.map(
        ({ user_id, username, state, requested_at, deadline, sealed }) => ({
          ...{ username, state, requested_at: requested_at.toISOString() },
          next_step_at: deadline?.toISOString() ?? null,
          former_identity: sealed ? formerUser(platform, user_id, sealed) : null,
        }),
      );
      return { ...OK, deletions, total };
    }),
  );
}

/** A user's rights to a copy of their data and to its erasure. */
export async function createPrivacy(below: PartsBelow): Promise<void> {
  const parts = { ...below, catalogue: await readCatalogue(below.platform.db.root) };
  serveExport(parts);
  serveDeletion(parts);
  serveStaffList(parts);
}

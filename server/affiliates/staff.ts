import { sql } from 'kysely';
import { affiliateMachine, type AffiliateNews } from '#machines/affiliates/affiliate.machine.ts';
import type { ListedAffiliate } from '#protocol/affiliates/records.ts';
import { affiliateRefusals } from '#protocol/affiliates/refusals.ts';
import { affiliateStaffRoutes as routes } from '#protocol/affiliates/routes.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { step } from '#server/platform/step.ts';
import { affiliateSettings, type AffiliateParts } from './parts.ts';
import { stands } from './statistics.ts';
import type { AffiliateRow } from './tables.ts';

const NEWS: Record<AffiliateNews, string> = {
  approved: phrase`You are now an affiliate. Your links are ready.`,
  rejected: phrase`Your application to be an affiliate was not accepted.`,
  paused: phrase`Your affiliate links have been paused.`,
  resumed: phrase`Your affiliate links count again.`,
};

async function lockAffiliate(tx: Tx, username: string, actor: User): Promise<AffiliateRow> {
  const user = await findUserByName(tx, username);
  const affiliate = await tx
    .selectFrom('affiliates')
    .selectAll()
    .where('user_id', '=', user?.id ?? 0)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!affiliate) throw affiliateRefusals.affiliate_not_found();
  if (affiliate.user_id === actor.id) throw affiliateRefusals.own_affiliate();
  return affiliate;
}

export function serveStaff({ platform, account, notifications }: AffiliateParts): void {
  const { db } = platform;
  const { percent: standard } = platform.settings(affiliateSettings);
  const tell = (tx: Tx, userId: number, text: string): Promise<unknown> =>
    notifications.send(tx, userId, { kind: 'money', text, path: '/affiliates' });

  account.router.handle(routes.list, async ({ query }) => {
    type Row = Omit<ListedAffiliate, 'created_at'> & { created_at: Date; total: number };
    const { rows } = await sql<Row>`
      select page.*, earned.*,
        (select count(*) from referrals where affiliate_id = page.user_id) as members,
        (select count(*) from referrals where affiliate_id = page.user_id and (
          exists (select from logins theirs join logins own using (ip)
            where theirs.user_id = member_id and own.user_id = affiliate_id)
          or exists (select from orders theirs join orders own using (device)
            where theirs.user_id = member_id and own.user_id = affiliate_id)
        )) as lookalikes
      from (
        select user_id, username, code, state, plan, reason, affiliates.created_at,
          coalesce(percent, ${standard}) as percent, count(*) over () as total
        from affiliates join users on users.id = user_id
        order by state <> 'applied', affiliates.created_at desc, user_id
        limit ${PER_PAGE} offset ${(query.page - 1) * PER_PAGE}
      ) page, lateral (
        select count(*) as payments, count(*) filter (where not ${stands}) as reversals,
          coalesce(sum(cents) filter (where ${stands}), 0) as commission_cents,
          coalesce(sum(owed_cents), 0) as owed_cents
        from commissions where affiliate_id = page.user_id
      ) earned order by state <> 'applied', created_at desc, user_id`.execute(db.root);
    const affiliates = rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
    return { ...OK, affiliates, total: rows[0]?.total ?? 0 };
  });

  account.router.handle(routes.decide, ({ visitor: { user: actor }, params, body }) =>
    db.transaction(async (tx) => {
      const { user_id, state } = await lockAffiliate(tx, params.username, actor);
      const next = step(
        affiliateMachine,
        { state, context: {} },
        { type: `staff.${body.decision}` },
      );
      if (!next.isAccepted) throw affiliateRefusals.affiliate_changed();
      const reason = 'reason' in body ? body.reason : null;
      await tx
        .updateTable('affiliates')
        .set({ state: next.state, reason })
        .where('user_id', '=', user_id)
        .execute();
      const action = `affiliate.${body.decision}`;
      await account.audit(tx, { actor, action, subjectId: user_id, details: { reason } });
      for (const { params } of next.effects) await tell(tx, user_id, NEWS[params.news]);
      return OK;
    }),
  );

  account.router.handle(routes.setPercent, ({ visitor: { user: actor }, params, body }) =>
    db.transaction(async (tx) => {
      const { user_id } = await lockAffiliate(tx, params.username, actor);
      await tx.updateTable('affiliates').set(body).where('user_id', '=', user_id).execute();
      const entry = { actor, action: 'affiliate.percent', subjectId: user_id, details: body };
      await account.audit(tx, entry);
      const { percent } = body;
      await tell(tx, user_id, phrase`Your commission on future payments is ${percent}%.`);
      return OK;
    }),
  );
}

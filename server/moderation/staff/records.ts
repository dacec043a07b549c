import { sql } from 'kysely';
import { safetyRoutes, staffRoutes } from '#protocol/moderation/staff-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName } from '#server/account/index.ts';
import { dated, pageOf } from '../listing.ts';
import type { ModerationParts } from '../parts.ts';
import { forbiddenTerms } from '../screening.ts';

export function serveAuditLog({ platform: { db }, account: { router } }: ModerationParts): void {
  router.handle(staffRoutes.audit, async ({ visitor, query: { user, action, page } }) => {
    const userId = (await findUserByName(db.root, user))?.id ?? 0;
    const entries = db.root
      .selectFrom('audit_log')
      .leftJoin('users as actor', 'actor.id', 'actor_id')
      .leftJoin('users as subject', 'subject.id', 'subject_id')
      .selectAll('audit_log')
      .select(['actor.username as actor', 'subject.username as subject'])
      .where(sql<boolean>`starts_with(action, ${action.toLowerCase()})`)
      .$if(user !== '', (all) =>
        all.where((row) => row('actor_id', '=', userId).or('subject_id', '=', userId)),
      )
      // Not even an admin learns here of a case about themselves.
      .where((row) =>
        row('subject_id', 'is distinct from', visitor.user.id).or('action', 'not like', 'case.%'),
      )
      .orderBy('audit_log.id', 'desc');
    const { rows, total } = await pageOf(entries, page);
    return { ...OK, total, entries: rows.map(dated) };
  });
}

export function serveSiteTerms({ platform: { db }, account }: ModerationParts): void {
  const list = async () => ({ ...OK, terms: (await forbiddenTerms(db.root)).sort() });

  account.router.handle(safetyRoutes.terms, list);
  account.router.handle(safetyRoutes.setTerm, async ({ visitor, body }) => {
    const [term, is_forbidden] = [body.term.toLowerCase(), body.is_forbidden];
    await db.transaction(async (tx) => {
      await tx
        .insertInto('forbidden_terms')
        .values({ term, is_forbidden })
        .onConflict((taken) => taken.column('term').doUpdateSet({ is_forbidden }))
        .execute();
      const action = is_forbidden ? 'term.forbid' : 'term.allow';
      await account.audit(tx, { actor: visitor.user, action, details: { term } });
    });
    return list();
  });
}

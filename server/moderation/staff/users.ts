import { sql } from 'kysely';
import { role } from '#protocol/account/user.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { withName } from '#protocol/moderation/room.ts';
import { staffRoutes as routes, type UserRecord } from '#protocol/moderation/staff-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { hasRole, isAdmin, isSuspended, type User } from '#server/account/index.ts';
import type { CaseActions } from '../cases/actions.ts';
import type { Desk } from '../cases/desk.ts';
import { dated, instantOf, pageOf } from '../listing.ts';
import { requireOutranks, requireUser } from '../people.ts';

export function serveUsers({ platform, account, intake, cases }: Desk, actions: CaseActions): void {
  const { db, clock } = platform;
  const { router } = account;

  const recordOf = (user: User, viewer: User): UserRecord => ({
    ...dated(user),
    email: isAdmin(viewer) ? user.email : null,
    is_age_verified: user.age_verified_at !== null,
    suspended_until: isSuspended(user, clock.now()) ? instantOf(user.suspended_until) : null,
  });

  router.handle(routes.users, async ({ visitor, query: { q, filter, page } }) => {
    const term = q.toLowerCase();
    const conditions = {
      all: sql<boolean>`true`,
      models: sql<boolean>`type = 'model'`,
      staff: sql<boolean>`roles <> '{}'`,
      flagged: sql<boolean>`flags <> '{}'`,
      suspended: sql<boolean>`suspended_until > ${clock.date()}`,
    };
    const found = db.root
      .selectFrom('users')
      .selectAll()
      .where(conditions[filter])
      .where(
        sql<boolean>`(strpos(lower(username), ${term}) > 0
          or (${isAdmin(visitor.user)} and strpos(lower(email), ${term}) > 0))`,
      )
      .orderBy(sql`lower(username) = ${term}`, 'desc')
      .orderBy('id', 'desc');
    const { rows, total } = await pageOf(found, page);
    return { ...OK, total, users: rows.map((user) => recordOf(user, visitor.user)) };
  });

  router.handle(routes.user, async ({ visitor, params }) => ({
    ...OK,
    user: recordOf(await requireUser(db.root, params.username), visitor.user),
  }));

  router.handle(routes.grant, async ({ visitor: { user: actor }, params, body }) => {
    const { id } = await requireUser(db.root, params.username);
    const column = role.safeParse(body.name).success ? 'roles' : 'flags';
    await db.transaction(async (tx) => {
      const found = tx.selectFrom('users').selectAll().where('id', '=', id).forNoKeyUpdate();
      const user = await found.executeTakeFirstOrThrow();
      if (column === 'roles' && id === actor.id) throw moderationRefusals.own_roles();
      // Super admins may change each other, or one who has left could never be removed.
      if (!hasRole(actor, 'SUPER_ADMIN')) {
        if (body.name.endsWith('ADMIN')) throw moderationRefusals.super_admin_only();
        if (id !== actor.id) requireOutranks(actor, user);
      }
      await account.updateUser(tx, id, { [column]: withName(user[column], body.name, body.value) });
      const action = `user.${column}.${body.value ? 'give' : 'take'}`;
      await account.audit(tx, { actor, action, subjectId: id, details: { name: body.name } });
    });
    return OK;
  });

  router.handle(routes.openCase, async ({ visitor: { user: actor }, params, body }) => {
    const { reason, note, suspend_days } = body;
    const target = await intake.capture('profile', params.username, null);
    if (!target) throw moderationRefusals.user_not_found();
    if (target.ownerId === actor.id) throw moderationRefusals.report_self();
    const filing = { reason, details: note, reporterId: actor.id };
    const row = await intake.file(target, filing, (tx, opened) =>
      suspend_days > 0
        ? actions.take(tx, opened, actor, { type: 'act', note, removes: false, suspend_days })
        : cases.record(tx, opened, actor, 'open'),
    );
    return { ...OK, case_id: row.id };
  });

  router.handle(routes.liftSuspension, async ({ visitor: { user: actor }, params, body }) => {
    await db.transaction(async (tx) => {
      const user = await requireUser(tx, params.username);
      requireOutranks(actor, user);
      const childSafetyCase = await tx
        .selectFrom('cases')
        .select('id')
        .where('owner_id', '=', user.id)
        .where('state', 'in', ['escalated', 'reported'])
        .executeTakeFirst();
      if (childSafetyCase && !isAdmin(actor)) throw shellRefusals.forbidden({ who: 'admins' });
      await account.updateUser(tx, user.id, { suspended_until: null });
      const action = 'user.lift_suspension';
      await account.audit(tx, { actor, action, subjectId: user.id, details: body });
    });
    return OK;
  });
}

import { OK } from '#protocol/schemas.ts';
import { studioRefusals } from '#protocol/studios/refusals.ts';
import { studioAdminRoutes, studioRoutes } from '#protocol/studios/routes.ts';
import { findUserByName, hasRole } from '#server/account/index.ts';
import { violatedConstraint, type Tx } from '#server/platform/db/database.ts';
import type { StudioParts } from './contracts.ts';
import { chooseSubstudio, postOf, requirePost, studioOwnedBy } from './posts.ts';
import type { Studio } from './tables.ts';

const slugOf = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-') ?? '';

/** A sub-studio's address starts with its studio's. */
export async function addStudio(
  tx: Tx,
  fields: Pick<Studio, 'name' | 'owner_id' | 'created_at'>,
  parent?: Studio,
): Promise<Studio> {
  const slug = slugOf(fields.name);
  if (!slug) throw studioRefusals.studio_name_invalid({ field: 'name' });
  return tx
    .insertInto('studios')
    .values({ ...fields, parent_id: parent?.id, slug: parent ? `${parent.slug}-${slug}` : slug })
    .returningAll()
    .executeTakeFirstOrThrow()
    .catch((error: unknown) => {
      const constraint = violatedConstraint(error);
      if (constraint === 'studios_slug') throw studioRefusals.studio_name_taken({ field: 'name' });
      throw constraint === 'studios_one_each' ? studioRefusals.studio_exists() : error;
    });
}

/** Studios, their sub-studios and their managers. */
export function serveStructure({ platform, account, notifications }: StudioParts): void {
  const { db, clock } = platform;
  const { router } = account;

  router.handle(studioRoutes.open, async ({ visitor: { user }, body: { name } }) => {
    if (!hasRole(user, 'STUDIO_OWNER')) throw studioRefusals.studio_owner_only();
    account.requireSecondFactor(user);
    if (await postOf(db.root, user)) throw studioRefusals.studio_exists();
    await account.screenText(db.root, { name });
    await db.transaction((tx) =>
      addStudio(tx, { name, owner_id: user.id, created_at: clock.date() }),
    );
    return OK;
  });

  router.handle(studioRoutes.addSubstudio, async ({ visitor: { user }, body: { name } }) => {
    const { studio } = await requirePost(db.root, account, user, 'owner');
    await account.screenText(db.root, { name });
    await db.transaction((tx) =>
      addStudio(tx, { name, owner_id: user.id, created_at: clock.date() }, studio),
    );
    return OK;
  });

  router.handle(studioRoutes.closeSubstudio, ({ visitor: { user }, params }) =>
    db.transaction(async (tx) => {
      await chooseSubstudio(tx, await requirePost(tx, account, user, 'owner'), params.id);
      await tx.deleteFrom('studios').where('id', '=', params.id).execute();
      return OK;
    }),
  );

  router.handle(studioRoutes.setManager, ({ visitor: { user }, params, body }) =>
    db.transaction(async (tx) => {
      const manager = await findUserByName(tx, body.username);
      const isResigning = manager?.id === user.id && !body.is_manager;
      const post = await requirePost(tx, account, user, isResigning ? 'manager' : 'owner');
      await chooseSubstudio(tx, post, params.id);
      if (!manager) throw studioRefusals.studio_user_unknown({ who: 'user', field: 'username' });

      if (body.is_manager) {
        const added =
          !(await studioOwnedBy(tx, manager.id)) &&
          (await tx
            .insertInto('studio_managers')
            .values({ user_id: manager.id, substudio_id: params.id })
            .onConflict((conflict) => conflict.doNothing())
            .returning('user_id')
            .executeTakeFirst());
        if (!added) throw studioRefusals.manager_taken({ field: 'username' });
        const text = `The studio ${post.studio.name} has made you a manager.`;
        await notifications.send(tx, manager.id, {
          kind: 'account',
          text,
          path: '/account/studio',
        });
      } else {
        await tx
          .deleteFrom('studio_managers')
          .where('user_id', '=', manager.id)
          .where('substudio_id', '=', params.id)
          .execute();
      }
      const details = { substudio_id: params.id, is_manager: body.is_manager };
      await account.audit(tx, {
        actor: user,
        action: 'studio.manager',
        subjectId: manager.id,
        details,
      });
      return OK;
    }),
  );

  router.handle(studioAdminRoutes.list, async () => ({
    ...OK,
    studios: await db.root
      .selectFrom('studios')
      .innerJoin('users', 'users.id', 'studios.owner_id')
      .leftJoin('studio_models', 'studio_id', 'studios.id')
      .select(['studios.id', 'studios.name', 'studios.slug', 'is_partner', 'username as owner'])
      .select(({ fn }) => fn.count<number>('model_id').as('models'))
      .where('parent_id', 'is', null)
      .groupBy(['studios.id', 'username'])
      .orderBy('studios.slug')
      .execute(),
  }));

  router.handle(studioAdminRoutes.setPartner, ({ visitor: { user }, params, body }) =>
    db.transaction(async (tx) => {
      const studio = await tx
        .updateTable('studios')
        .set(body)
        .where('id', '=', params.id)
        .where('parent_id', 'is', null)
        .returning('owner_id')
        .executeTakeFirst();
      if (!studio) throw studioRefusals.studio_not_found();
      await account.audit(tx, {
        actor: user,
        action: 'studio.partner',
        subjectId: studio.owner_id,
        details: body,
      });
      return OK;
    }),
  );
}

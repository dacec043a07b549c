import { OK } from '#protocol/schemas.ts';
import { studioRefusals } from '#protocol/studios/refusals.ts';
import { contractRoutes, studioRoutes } from '#protocol/studios/routes.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import {
  describeContract,
  lockContract,
  selectContracts,
  type Contracts,
  type StudioParts,
} from './contracts.ts';
import { chooseSubstudio, oversees, requirePost } from './posts.ts';

/** How long a studio must leave alone a model who has said no. */
const PAUSE_MS = 30 * DAY;

export function serveContracts({ platform, account }: StudioParts, contracts: Contracts): void {
  const { db, clock } = platform;
  const { router } = account;

  async function lockOverseen(tx: Tx, user: User, id: number, rank: 'owner' | 'manager') {
    const post = await requirePost(tx, account, user, rank);
    const row = await lockContract(tx, id);
    if (!row || !oversees(post, row)) throw studioRefusals.contract_not_found();
    return { post, row };
  }

  router.handle(studioRoutes.invite, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      const post = await requirePost(tx, account, user, 'manager');
      const substudio_id = await chooseSubstudio(tx, post, body.substudio_id);
      const model = await findUserByName(tx, body.username);
      if (model?.type !== 'model' || model.id === post.studio.owner_id) {
        throw studioRefusals.studio_user_unknown({ who: 'model', field: 'username' });
      }
      const refused = await tx
        .selectFrom('studio_contracts')
        .select('id')
        .where('studio_id', '=', post.studio.id)
        .where('model_id', '=', model.id)
        .where('state', 'in', ['declined', 'ended'])
        .where('updated_at', '>', clock.date(-PAUSE_MS))
        .executeTakeFirst();
      if (refused) throw studioRefusals.invited_too_soon({ field: 'username' });
      await contracts.invite(
        tx,
        { studio_id: post.studio.id, substudio_id, model_id: model.id },
        body.terms,
      );
      return OK;
    }),
  );

  router.handle(studioRoutes.offer, ({ visitor: { user }, params, body }) =>
    db.transaction(async (tx) => {
      const { row } = await lockOverseen(tx, user, params.id, 'owner');
      await contracts.advance(tx, row, { type: 'studio.offer', terms: body });
      return OK;
    }),
  );

  router.handle(studioRoutes.move, ({ visitor: { user }, params, body }) =>
    db.transaction(async (tx) => {
      const { post, row } = await lockOverseen(tx, user, params.id, 'owner');
      const substudio_id = await chooseSubstudio(tx, post, body.substudio_id);
      await tx
        .updateTable('studio_contracts')
        .set({ substudio_id })
        .where('id', '=', row.id)
        .execute();
      return OK;
    }),
  );

  router.handle(studioRoutes.release, ({ visitor: { user }, params }) =>
    db.transaction(async (tx) => {
      const { row } = await lockOverseen(tx, user, params.id, 'manager');
      await contracts.advance(tx, row, { type: 'studio.release' });
      return OK;
    }),
  );

  router.handle(contractRoutes.list, async ({ visitor: { user } }) => {
    const rows = await selectContracts(db.root)
      .where('model_id', '=', user.id)
      .where('state', 'in', ['invited', 'agreed', 'renegotiating', 'ended'])
      .orderBy('contract.id', 'desc')
      .execute();
    return { ...OK, contracts: rows.map(describeContract) };
  });

  router.handle(contractRoutes.answer, ({ visitor: { user }, params, body }) =>
    db.transaction(async (tx) => {
      const row = await lockContract(tx, params.id);
      if (row?.model_id !== user.id) throw studioRefusals.contract_not_found();
      if (body.answer === 'accept') {
        // It changes who is paid the model's earnings, as new payout details do.
        if (body.terms.studio_pays) account.requireSecondFactor(user);
        await contracts.advance(tx, row, { type: 'model.accept', terms: body.terms });
      } else {
        await contracts.advance(tx, row, { type: `model.${body.answer}` });
      }
      return OK;
    }),
  );
}

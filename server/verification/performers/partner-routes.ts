import { partnershipMachine } from '#machines/verification/partnership.machine.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { IDENTITY_PATH } from '#protocol/verification/application-routes.ts';
import { partnerRoutes, type Partnership } from '#protocol/verification/partner-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { isClearedForCamera, mayBroadcast } from '#server/access/index.ts';
import { findUser, findUserByName, lockUser, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { firstStep } from '#server/platform/step.ts';
import type { Parts } from '../parts.ts';
import type { PartnershipRow } from '../tables.ts';
import { findApplication, type Applications } from './applications.ts';
import type { Legal } from './legal.ts';
import type { Partners } from './partners.ts';

const MAX_OPEN = 20;
const LISTED = 100;

type Side = 'model_id' | 'partner_id';
export type Invite = (tx: Tx, model: User, username: string) => Promise<void>;

export function servePartners(
  { platform: { db, clock }, account, notifications }: Parts,
  {
    partners,
    legal,
    applications,
  }: { partners: Partners; legal: Legal; applications: Applications },
): Invite {
  const { router } = account;

  async function listFor(user: User, side: Side): Promise<Partnership[]> {
    const rows = await db.root
      .selectFrom('partnerships')
      .innerJoin('users', 'users.id', side === 'model_id' ? 'partner_id' : 'model_id')
      .selectAll('partnerships')
      .select('username')
      .where(side, '=', user.id)
      .where('status', '<>', 'dropped')
      .orderBy((row) => row('ended_at', 'is', null), 'desc')
      .orderBy('partnerships.id', 'desc')
      .limit(LISTED)
      .execute();
    const cleared = side === 'model_id' ? await partners.partnersOf(db.root, user.id) : [];
    return rows.map((row) => ({
      ...row,
      is_cleared:
        side === 'model_id'
          ? cleared.some((partner) => partner.user.id === row.partner_id)
          : isClearedForCamera(user, clock.now()),
      consented_at: row.consented_at?.toISOString() ?? null,
      ended_at: row.ended_at?.toISOString() ?? null,
    }));
  }

  async function findOwn(tx: Tx, id: string, side: Side, user: User): Promise<PartnershipRow> {
    const row = await tx
      .selectFrom('partnerships')
      .selectAll()
      .where('id', '=', Number(id))
      .where(side, '=', user.id)
      .executeTakeFirst();
    if (!row) throw shellRefusals.not_found();
    return row;
  }

  async function end(id: string, side: Side, user: User): Promise<typeof OK> {
    await db.transaction(async (tx) => {
      const row = await findOwn(tx, id, side, user);
      const type = side === 'model_id' ? 'partner.remove' : 'consent.withdraw';
      if (!(await partners.advance(tx, row.id, type)))
        throw verificationRefusals.partnership_changed();
    });
    return OK;
  }

  const invite: Invite = async (tx, model, username) => {
    if (!mayBroadcast(await lockUser(tx, model.id), clock.now()))
      throw shellRefusals.forbidden({ who: 'approved models' });
    const partner = await findUserByName(tx, username);
    if (!partner || partner.id === model.id)
      throw verificationRefusals.partner_unknown({ field: 'username' });
    const open = await tx
      .selectFrom('partnerships')
      .select('partner_id')
      .where('model_id', '=', model.id)
      .where('ended_at', 'is', null)
      .execute();
    if (open.some(({ partner_id }) => partner_id === partner.id))
      throw verificationRefusals.partner_exists({ field: 'username' });
    if (open.length >= MAX_OPEN) throw verificationRefusals.too_many_partners({ limit: MAX_OPEN });

    const { state: status } = firstStep(partnershipMachine, undefined);
    await tx
      .insertInto('partnerships')
      .values({ model_id: model.id, partner_id: partner.id, status, invited_at: clock.date() })
      .execute();
    const text = phrase`${model.username} invites you to be their streaming partner.`;
    await notifications.send(tx, partner.id, { kind: 'account', text, path: IDENTITY_PATH });
  };

  account.extendPending(async (reader, user) => ({
    streaming_partners: await reader
      .selectFrom('partnerships')
      .innerJoin('users', 'users.id', 'model_id')
      .select(['partnerships.id', 'username'])
      .where('partner_id', '=', user.id)
      .where('status', '=', 'invited')
      .execute(),
  }));

  router.handle(partnerRoutes.list, async ({ visitor: { user } }) => ({
    ...OK,
    partners: await listFor(user, 'model_id'),
    hosts: await listFor(user, 'partner_id'),
  }));

  router.handle(partnerRoutes.invite, async ({ body, visitor }) => {
    await db.transaction((tx) => invite(tx, visitor.user, body.username));
    return OK;
  });
  router.handle(partnerRoutes.remove, ({ params, visitor }) =>
    end(params.id, 'model_id', visitor.user),
  );
  router.handle(partnerRoutes.withdraw, ({ params, visitor }) =>
    end(params.id, 'partner_id', visitor.user),
  );

  router.handle(partnerRoutes.consent, ({ params, body, visitor }) =>
    db.transaction(async (tx) => {
      const signer = await lockUser(tx, visitor.user.id);
      const row = await findOwn(tx, params.id, 'partner_id', signer);
      if (row.status !== 'invited') throw verificationRefusals.partnership_changed();
      if (!isClearedForCamera(signer, clock.now()))
        throw verificationRefusals.partner_not_cleared();

      const terms = { ...body, allows_download: body.allows_distribution && body.allows_download };
      await tx.updateTable('partnerships').set(terms).where('id', '=', row.id).execute();
      const record = await findApplication(tx, signer.id, 'approved');
      const document_id = await legal.draw(tx, {
        ...{ kind: 'partner', subjectId: row.id, signer },
        legalName: record && applications.detailsOf(record).legal_name,
        values: {
          model: (await findUser(tx, row.model_id))?.username ?? '',
          distribution: terms.allows_distribution ? 'yes' : 'no',
          download: terms.allows_download ? 'yes' : 'no',
        },
      });
      return { ...OK, document_id };
    }),
  );

  return invite;
}

import {
  partnershipMachine,
  type PartnershipEvent,
} from '#machines/verification/partnership.machine.ts';
import { phrase } from '#protocol/phrase.ts';
import { toBit } from '#protocol/schemas.ts';
import { PARTNERS_PATH, type PartnershipStatus } from '#protocol/verification/partner-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { findUser, lockUser, settingsOf, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { step } from '#server/platform/step.ts';
import type { Parts } from '../parts.ts';
import type { PartnershipRow } from '../tables.ts';
import type { Legal } from './legal.ts';

/** Someone who is cleared for camera and has agreed to appear with a model. */
export interface Partner {
  user: User;
  /** Recordings and uploads that show them may be published. */
  allowsDistribution: boolean;
  allowsDownload: boolean;
}

export type ConsentReaction = (
  tx: Tx,
  ended: { modelId: number; partnerId: number },
) => Promise<unknown>;

export interface Partners {
  partnersOf: (db: Reader, modelId: number) => Promise<Partner[]>;
  /** One step of a partnership. False if the chart says no. */
  advance: (tx: Tx, id: number, type: PartnershipEvent['type']) => Promise<boolean>;
  withdrawAll: (tx: Tx, partnerId: number) => Promise<void>;
  onConsentEnded: (reaction: ConsentReaction) => void;
}

const NEWS: Partial<Record<PartnershipStatus, (username: string) => string>> = {
  consented: (username) => phrase`${username} is now your streaming partner.`,
  dropped: (username) => phrase`${username} declined your invitation.`,
  withdrawn: (username) =>
    phrase`${username} has withdrawn consent, and may no longer be shown in your room or your uploads.`,
};

export function createPartners(
  { platform: { clock }, account, stream, room, notifications }: Parts,
  legal: Legal,
): Partners {
  const reactions: ConsentReaction[] = [];

  const partnersOf: Partners['partnersOf'] = async (db, modelId) => {
    const rows = await db
      .selectFrom('partnerships')
      .innerJoin('users', 'users.id', 'partner_id')
      .selectAll('users')
      .select(['allows_distribution', 'allows_download'])
      .where('model_id', '=', modelId)
      .where('status', '=', 'consented')
      .orderBy('partnerships.id')
      .execute();
    return rows
      .map(({ allows_distribution, allows_download, ...user }) => ({
        user,
        allowsDistribution: allows_distribution,
        allowsDownload: allows_download,
      }))
      .filter(({ user }) => isClearedForCamera(user, clock.now()));
  };

  /** Brings the model's settings into line with who may appear with them now. */
  async function recount(tx: Tx, modelId: number): Promise<void> {
    const hasPartner = (await partnersOf(tx, modelId)).length > 0;
    await account.updateSettings(tx, modelId, {
      streaming_partners_enabled: String(toBit(hasPartner)),
      ...(!hasPartner && { broadcast_category: 'solo' }),
    });
  }

  const isGroup = (model: User | undefined): boolean =>
    settingsOf(model ?? null).broadcast_category === 'group';
  const cut = (tx: Tx, modelId: number): Promise<unknown> =>
    stream.cut(tx, modelId, 'partner_left');

  const advance: Partners['advance'] = async (tx, id, type) => {
    const row = await tx
      .selectFrom('partnerships')
      .selectAll()
      .where('id', '=', id)
      .forUpdate()
      .executeTakeFirstOrThrow();
    const next = step(partnershipMachine, { state: row.status, context: {} }, { type });
    if (!next.isAccepted) return false;

    const status = next.state;
    const { model_id: modelId, partner_id: partnerId } = row;
    const stamp =
      status === 'consented' ? { consented_at: clock.date() } : { ended_at: clock.date() };
    await tx
      .updateTable('partnerships')
      .set({ status, ...stamp })
      .where('id', '=', id)
      .execute();
    for (const { type: effect } of next.effects) {
      // Whatever the category says: only the partner knows whether they are in the picture.
      if (effect === 'cutBroadcast') await cut(tx, modelId);
      if (effect === 'takeDownUploads')
        for (const react of reactions) await react(tx, { modelId, partnerId });
      if (effect === 'tellModel') {
        const text = NEWS[status]?.((await findUser(tx, partnerId))?.username ?? '') ?? '';
        await notifications.send(tx, modelId, { kind: 'account', text, path: PARTNERS_PATH });
      }
    }
    await recount(tx, modelId);
    return true;
  };

  const hostsOf = (
    tx: Tx,
    partnerId: number,
    ...statuses: PartnershipStatus[]
  ): Promise<PartnershipRow[]> =>
    tx
      .selectFrom('partnerships')
      .selectAll()
      .where('partner_id', '=', partnerId)
      .where('status', 'in', statuses)
      .orderBy('model_id')
      .execute();

  legal.onSigned(['partner'], async (tx, { signer_id, subject_id }) => {
    if (!isClearedForCamera(await lockUser(tx, signer_id), clock.now()))
      throw verificationRefusals.partner_not_cleared({ success: false });
    return advance(tx, subject_id, 'consent.signed');
  });

  // A partner whose ID lapses, or who is suspended, leaves every group show at once.
  account.onUserChange(async (tx, user, change) => {
    if (!('compliance_status' in change || 'suspended_until' in change)) return;
    for (const { model_id } of await hostsOf(tx, user.id, 'consented')) {
      if (!isClearedForCamera(user, clock.now()) && isGroup(await findUser(tx, model_id)))
        await cut(tx, model_id);
      await recount(tx, model_id);
    }
  });

  account.onSettingsChange(async (tx, user, { broadcast_category }) => {
    if (broadcast_category === 'group' && (await partnersOf(tx, user.id)).length === 0)
      throw verificationRefusals.partner_required({ field: 'broadcast_category' });
  });

  room.extendRecord(async (db, _visitor, model) => {
    const partners = isGroup(model) ? await partnersOf(db, model.id) : [];
    return { user: { streaming_partners: partners.map(({ user }) => user.username) } };
  });

  return {
    partnersOf,
    advance,
    onConsentEnded: (reaction) => void reactions.push(reaction),
    async withdrawAll(tx, partnerId) {
      for (const { id } of await hostsOf(tx, partnerId, 'invited', 'consented', 'removed'))
        await advance(tx, id, 'consent.withdraw');
    },
  };
}

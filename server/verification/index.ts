import { isClearedForCamera } from '#server/access/index.ts';
import type { Account, Member, User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

export { verificationMigrations } from './tables.ts';

/** Someone who is cleared for camera and has agreed to appear with a model. */
export interface Partner {
  user: User;
  /** Recordings and uploads that show them may be published. */
  allowsDistribution: boolean;
  allowsDownload: boolean;
}

export interface Verification {
  partnersOf: (db: Reader, modelId: number) => Promise<Partner[]>;
  /** The reaction joins the transaction, and must take down whatever shows the partner. */
  onConsentEnded: (
    reaction: (tx: Tx, ended: { modelId: number; partnerId: number }) => Promise<unknown>,
  ) => void;
  /** The reaction joins the transaction in which a user first passes an age check. */
  onAgeVerified: (reaction: (tx: Tx, user: User) => Promise<unknown>) => void;
  /** A biller has charged this user's card on its hosted page, as an age check. */
  passByCard: (tx: Tx, userId: number, reference: string) => Promise<void>;
  /** A biller has charged this user's card, which opens the rooms that ask for one. */
  noteCard: (tx: Tx, userId: number) => Promise<void>;
  /** Sets how the card form's token offer is charged. The seller throws a refusal on a decline. */
  sellOfferWith: (seller: (member: Member, paymentTokenId: string) => Promise<unknown>) => void;
}

export function createVerification({
  platform: { clock },
  account,
}: {
  platform: Platform;
  account: Account;
}): Verification {
  const verified: Parameters<Verification['onAgeVerified']>[0][] = [];
  return {
    async partnersOf(db, modelId) {
      const rows = await db
        .selectFrom('partnerships')
        .innerJoin('users', 'users.id', 'partner_id')
        .selectAll('users')
        .select(['allows_distribution', 'allows_download'])
        .where('model_id', '=', modelId)
        .where('status', '=', 'consented')
        .execute();
      return rows
        .map(({ allows_distribution, allows_download, ...user }) => ({
          user,
          allowsDistribution: allows_distribution,
          allowsDownload: allows_download,
        }))
        .filter(({ user }) => isClearedForCamera(user, clock.now()));
    },
    onConsentEnded() {},
    onAgeVerified: (reaction) => void verified.push(reaction),
    async passByCard(tx, userId) {
      const now = clock.date();
      const user = await account.updateUser(tx, userId, {
        age_verified_at: now,
        card_verified_at: now,
      });
      for (const react of verified) await react(tx, user);
    },
    async noteCard(tx, userId) {
      await account.updateUser(tx, userId, { card_verified_at: clock.date() });
    },
    sellOfferWith() {},
  };
}

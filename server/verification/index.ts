import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { OfferSeller } from './age/card.ts';
import type { VerifiedReaction } from './age/checks.ts';
import { createAge } from './age/index.ts';
import { guardCardRooms } from './card-rooms.ts';
import type { Parts } from './parts.ts';
import { serveApplications } from './performers/application-routes.ts';
import { createApplications, type Applications } from './performers/applications.ts';
import { createApplying, type Applying } from './performers/applying.ts';
import { serveCustodian } from './performers/custodian.ts';
import { createDepictions, type RecordDepiction } from './performers/depictions.ts';
import { createLegal, type Legal } from './performers/legal.ts';
import { servePartners, type Invite } from './performers/partner-routes.ts';
import { createPartners, type ConsentReaction, type Partner } from './performers/partners.ts';
import { serveReview, type Decide } from './performers/review.ts';
import { serveScans } from './performers/scans.ts';
import { createRedirects } from './redirects.ts';

export type { Partner };
export { applicationPurpose } from './performers/applications.ts';
export { recordSettings, verificationSettings } from './settings.ts';
export { verificationMigrations } from './tables.ts';

export interface Verification {
  partnersOf: (db: Reader, modelId: number) => Promise<Partner[]>;
  /** The reaction joins the transaction, and must take down whatever shows the partner. */
  onConsentEnded: (reaction: ConsentReaction) => void;
  /** Files a published upload under everyone in it, for the custodian of records. */
  recordDepiction: RecordDepiction;
  /** The reaction joins the transaction in which a user first passes an age check. */
  onAgeVerified: (reaction: VerifiedReaction) => void;
  /** A biller has charged this user's card on its hosted page, as an age check. */
  passByCard: (tx: Tx, userId: number, reference: string) => Promise<void>;
  /** A biller has charged this user's card, which opens the rooms that ask for one. */
  noteCard: (tx: Tx, userId: number) => Promise<void>;
  /** Sets how the card form's token offer is charged. The seller throws a refusal on a decline. */
  sellOfferWith: (seller: OfferSeller) => void;
  /** The steps of onboarding, for seeding accounts that have been through it. */
  onboarding: Applying &
    Pick<Applications, 'lock'> &
    Pick<Legal, 'sign'> & { decide: Decide; invite: Invite };
}

export async function createVerification(parts: Parts): Promise<Verification> {
  const { platform, account } = parts;
  const issueRedirect = createRedirects(parts);
  const age = await createAge(parts, issueRedirect);
  guardCardRooms(parts);

  const legal = createLegal(parts);
  const applications = createApplications(parts, age);
  const applying = createApplying(parts, applications, legal);
  const partners = createPartners(parts, legal);
  const canScan = serveScans(parts, { applications, applying, issueRedirect });
  serveApplications(parts, { applications, applying, partners, canScan });
  serveCustodian(parts, applications, legal);

  return {
    partnersOf: partners.partnersOf,
    onConsentEnded: partners.onConsentEnded,
    recordDepiction: createDepictions(parts, partners),
    onAgeVerified: age.onVerified,
    passByCard: age.passByCard,
    sellOfferWith: age.sellOfferWith,
    async noteCard(tx, userId) {
      await account.updateUser(tx, userId, { card_verified_at: platform.clock.date() });
    },
    onboarding: {
      ...applying,
      lock: applications.lock,
      sign: legal.sign,
      decide: serveReview(parts, applications),
      invite: servePartners(parts, { partners, legal, applications }),
    },
  };
}

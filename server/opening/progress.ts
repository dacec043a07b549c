import {
  ADVICE,
  OPENING_STEPS,
  type Advice,
  type OpeningStep,
  type Progress,
  type ReviewedStep,
} from '#protocol/opening/routes.ts';
import { missingLegal } from '#server/pages/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { recordSettings } from '#server/verification/index.ts';
import { ADMIN_ROLES, countHolders } from './first-admin.ts';
import type { OpeningParts } from './parts.ts';

type Milestone = ReviewedStep | 'mail' | 'open';

/** A test mail vouches only for the server and the sender that it was sent with. */
const proofOf = ({ signer, config }: Platform, milestone: Milestone): string =>
  milestone === 'mail' ? signer.digest('mail', `${config.smtpUrl} ${config.mailFrom}`) : 'yes';

export async function reach(platform: Platform, tx: Tx, milestone: Milestone): Promise<void> {
  const value = proofOf(platform, milestone);
  await tx
    .insertInto('site_facts')
    .values({ name: `opening.${milestone}`, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

export async function hasReached(
  platform: Platform,
  db: Reader,
  milestone: Milestone,
): Promise<boolean> {
  const fact = await db
    .selectFrom('site_facts')
    .select('value')
    .where('name', '=', `opening.${milestone}`)
    .executeTakeFirst();
  return fact?.value === proofOf(platform, milestone);
}

export const isOpen = async (platform: Platform, db: Reader): Promise<boolean> =>
  platform.mode === 'demo' || hasReached(platform, db, 'open');

async function countPacksOnSale({ billing }: OpeningParts, db: Reader): Promise<number> {
  const packs = await db
    .selectFrom('token_packs')
    .select(['price_cents', 'membership'])
    .where((eb) => eb.and({ is_on_sale: true, audience: 'everyone' }))
    .where('membership', 'is', null)
    .execute();
  return packs.filter((pack) => billing.billers.some((biller) => biller.sells(pack))).length;
}

/** Worked out afresh each time, so that a step which has come undone is listed again. */
export async function progressOf(parts: OpeningParts, db: Reader): Promise<Progress> {
  const { platform, billing } = parts;
  const { smtpUrl, encryptionKeys } = platform.config;
  const records = platform.settings(recordSettings);
  const { custodianName: name, custodianAddress: address } = records;
  const facts = {
    isOpen: await isOpen(platform, db),
    mailServer: smtpUrl ? new URL(smtpUrl).host : null,
    billers: billing.billers.map(({ title }) => title),
    hasAgeProvider: !platform.missingParts.some(({ part }) => part === 'ageCheck'),
    missingLegal: await missingLegal(db),
    custodian: name && address ? { name, address } : null,
    packsOnSale: await countPacksOnSale(parts, db),
  };
  const isDone: Record<OpeningStep | Advice, boolean> = {
    mail: await hasReached(platform, db, 'mail'),
    biller: facts.billers.length > 0,
    ageRules: await hasReached(platform, db, 'ageRules'),
    legal: facts.missingLegal.length === 0,
    custodian: facts.custodian !== null,
    packs: facts.packsOnSale > 0 && (await hasReached(platform, db, 'packs')),
    secondApprover: (await countHolders(db, [...ADMIN_ROLES, 'FINANCE'])) > 1,
    ownAgreements: records.agreementsFolder !== undefined,
    encryptionKeys: encryptionKeys.length > 0,
  };
  return {
    ...facts,
    blockers: OPENING_STEPS.filter((step) => !isDone[step]),
    advice: ADVICE.filter((one) => !isDone[one]),
  };
}

import type { FastifyInstance } from 'fastify';
import type { AffiliateTerms } from '#protocol/affiliates/records.ts';
import { hasFlag, type Account, type User } from '#server/account/index.ts';
import type { Billing } from '#server/billing/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import type { Shell } from '#server/shell/index.ts';
import type { AffiliateRow } from './tables.ts';

export interface AffiliateParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  ledger: Ledger;
  notifications: Notifications;
  billing: Billing;
  shell: Shell;
}

export const affiliateSettings = defineSettings({
  isOpen: {
    env: 'FOOTLIGHT_AFFILIATE_APPLICATIONS',
    about: 'Whether members may apply to be affiliates. Nobody earns until staff approve them.',
    schema: kinds.flag,
    default: 'true',
  },
  percent: {
    env: 'FOOTLIGHT_AFFILIATE_PERCENT',
    about: "An affiliate's part of each payment, after sales tax, unless staff set another.",
    schema: kinds.integer(1, 50),
    default: '15',
  },
  bountyDollars: {
    env: 'FOOTLIGHT_AFFILIATE_BOUNTY_DOLLARS',
    about: "What a pay-per-sale affiliate earns for a member's first payment, up to its amount.",
    schema: kinds.integer(1, 1000),
    default: '20',
  },
  earningDays: {
    env: 'FOOTLIGHT_AFFILIATE_EARNING_DAYS',
    about: "For how long after signing up a member's payments earn commission.",
    schema: kinds.integer(1, 36_500),
    default: '365',
  },
  clearingDays: {
    env: 'FOOTLIGHT_AFFILIATE_CLEARING_DAYS',
    about: 'How long commission waits for a refund or a chargeback before it becomes earnings.',
    schema: kinds.integer(0, 180),
    default: '14',
    demoDefault: '0',
  },
});

export const findAffiliate = (db: Reader, userId: number): Promise<AffiliateRow | undefined> =>
  db.selectFrom('affiliates').selectAll().where('user_id', '=', userId).executeTakeFirst();

/** A paused affiliate keeps their statistics and their payouts. */
export async function isAffiliate(db: Reader, userId: number): Promise<boolean> {
  const state = (await findAffiliate(db, userId))?.state;
  return state === 'active' || state === 'paused';
}

export function termsFor(
  platform: Platform,
  user?: User | null,
  own?: AffiliateRow,
): AffiliateTerms {
  const { percent, bountyDollars, earningDays, clearingDays } =
    platform.settings(affiliateSettings);
  return {
    percent: own?.percent ?? percent,
    bounty_cents: user && hasFlag(user, 'pps_program') ? bountyDollars * 100 : null,
    earning_days: earningDays,
    clearing_days: clearingDays,
  };
}

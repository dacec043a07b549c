import { defineSettings, kinds } from '#server/platform/settings.ts';
import type { Account } from '#server/account/index.ts';
import type { Billing } from '#server/billing/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Media } from '#server/media/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';

export const financeSettings = defineSettings({
  adjustmentLimit: {
    env: 'FOOTLIGHT_ADJUSTMENT_LIMIT_TOKENS',
    about: 'The largest adjustment that finance staff can make. A larger one needs an admin.',
    schema: kinds.integer(0, 1_000_000),
    default: '5000',
  },
});

export interface FinanceParts {
  platform: Platform;
  account: Account;
  ledger: Ledger;
  billing: Billing;
  media: Media;
  notifications: Notifications;
}

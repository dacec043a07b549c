import type { Account } from '#server/account/index.ts';
import type { Billing } from '#server/billing/index.ts';
import type { Platform } from '#server/platform/index.ts';

export interface OpeningParts {
  platform: Platform;
  account: Account;
  billing: Billing;
}

import type { FastifyInstance } from 'fastify';
import type { MissingPart } from '#protocol/shell/routes.ts';
import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import { createCcbill } from './ccbill.ts';
import { lastPaymentOf, purchasesOf, serveHistory } from './history.ts';
import { createOrders } from './orders.ts';
import { billingSettings, ccbillConfigOf } from './settings.ts';
import { serveShop } from './shop.ts';
import { serveWebhook } from './webhook.ts';

export { billingSettings } from './settings.ts';
export { billingMigrations } from './tables.ts';

const BILLER_MISSING: MissingPart = {
  part: 'biller',
  effect: 'No biller is set up, so nobody can buy tokens.',
  remedy: 'Set the FOOTLIGHT_CCBILL_ settings as in docs/money.md, and restart.',
};

interface Parts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  ledger: Ledger;
  room: Room;
}

export function createBilling({ platform, http, account, ledger, room }: Parts): void {
  const config = ccbillConfigOf(platform.settings(billingSettings), platform.mode);
  const ccbill = config && createCcbill(config);
  if (!ccbill) platform.missingParts.push(BILLER_MISSING);

  const orders = createOrders(platform, ledger);
  platform.jobs.every(MINUTE, 'overdue orders', orders.expireOverdue);

  account.extendIdentity(async (db, { user }) => {
    const lastPayment = user && (await lastPaymentOf(db, user.id));
    return { lastPayment, has_purchase: lastPayment !== null };
  });
  room.addChatFacts((db, _modelId, userIds) => purchasesOf(db, userIds, platform.clock));

  serveShop(platform, account.router, orders, ccbill);
  serveHistory(platform, account.router, ledger);
  serveWebhook(platform, http, account.router, orders, ccbill);
}

import type { FastifyInstance } from 'fastify';
import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Verification } from '#server/verification/index.ts';

export interface MediaParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  access: Access;
  ledger: Ledger;
  room: Room;
  notifications: Notifications;
  verification: Verification;
  moderation: Moderation;
}

import type { FastifyInstance } from 'fastify';
import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Stream } from '#server/stream/index.ts';

export interface Parts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  access: Access;
  stream: Stream;
  room: Room;
  notifications: Notifications;
}

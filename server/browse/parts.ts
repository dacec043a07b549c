import type { FastifyInstance } from 'fastify';
import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Media } from '#server/media/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Shows } from '#server/shows/index.ts';
import type { Stream } from '#server/stream/index.ts';
import type { Tips } from '#server/tips/index.ts';

export interface BrowseParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  access: Access;
  stream: Stream;
  room: Room;
  tips: Tips;
  notifications: Notifications;
  moderation: Moderation;
  media: Pick<Media, 'search' | 'topOf'>;
  shows: Pick<Shows, 'sql' | 'findVoyeursWith'>;
}

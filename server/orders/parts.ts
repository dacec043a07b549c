import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Media } from '#server/media/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import type { Room } from '#server/room/index.ts';

export interface OrderParts {
  platform: Platform;
  account: Account;
  access: Access;
  ledger: Ledger;
  room: Room;
  notifications: Notifications;
  moderation: Moderation;
  media: Media;
}

export const orderSettings = defineSettings({
  holdDays: {
    env: 'FOOTLIGHT_ORDER_HOLD_DAYS',
    about: 'How long a model has to deliver an order before its tokens go back.',
    schema: kinds.integer(1, 90),
    default: '7',
  },
  hasRatings: {
    env: 'FOOTLIGHT_RATINGS_SECTION',
    about: 'Whether members can pay a model to rate a picture of themselves, at /dickometrics.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
});

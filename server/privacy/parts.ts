import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Media } from '#server/media/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Stream } from '#server/stream/index.ts';
import type { Catalogue } from './catalogue.ts';

export interface PartsBelow {
  platform: Platform;
  account: Account;
  ledger: Ledger;
  stream: Stream;
  room: Room;
  media: Media;
}

export interface PrivacyParts extends PartsBelow {
  catalogue: Catalogue;
}

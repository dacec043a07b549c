import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Realtime } from '#server/realtime/index.ts';
import type { Stream } from '#server/stream/index.ts';

export interface RoomParts {
  platform: Platform;
  account: Account;
  access: Access;
  ledger: Ledger;
  realtime: Realtime;
  stream: Stream;
}

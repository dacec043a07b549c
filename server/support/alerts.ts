import { phrase } from '#protocol/phrase.ts';
import { staffIds } from '#server/moderation/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { SupportParts } from './parts.ts';

export const DESK_PATH = '/admin/support';
const WAITING = phrase`Someone is waiting for support.`;

/** Anyone can write to support, so staff get no second alert until they have seen the first. */
export async function alertDesk({ notifications }: SupportParts, tx: Tx): Promise<void> {
  const staff = await staffIds(tx);
  await notifications.remind(tx, staff, { kind: 'account', text: WAITING, path: DESK_PATH });
}

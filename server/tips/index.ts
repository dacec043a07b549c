import type { RawBuilder } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { OK } from '#protocol/schemas.ts';
import { tipRefusals } from '#protocol/tips/refusals.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import type { Access } from '#server/access/index.ts';
import { areLinked, findUserByName, type Account, type User } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import { createBatcher } from '#server/platform/batcher.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import {
  decideTips,
  tellEarnings,
  type ChoiceCheck,
  type TipAnswer,
  type TipAttempt,
  type TipReaction,
} from './decide.ts';
import { payHeld, type HeldTips } from './held.ts';
import { recentTipsOf, tippedLastHour, tipTotalsOf } from './reports.ts';

export type { Tip, TipReaction } from './decide.ts';
export { tipsMigrations } from './tables.ts';

export interface Tips {
  /** The reaction, such as a goal or a score, joins the transaction that pays the tips. */
  onTips: (reaction: TipReaction) => void;
  checkChoicesWith: (check: ChoiceCheck) => void;
  /** Turns holds into tips. The caller holds the room's lock. */
  payHeld: (tx: Tx, model: User, held: HeldTips) => Promise<void>;
  /** Brings the totals in the model's console up to date, after earnings that were no tip. */
  tellEarnings: (tx: Tx, modelId: number) => Promise<void>;
  /** What a member has tipped in a room in the last 24 hours. */
  recentOf: (db: Reader, modelId: number, userId: number) => Promise<number>;
  /** For ordering a query on the table `users`. Never show it, as earnings are private. */
  sql: { tippedLastHour: () => RawBuilder<number> };
}

interface Parts {
  platform: Platform;
  account: Account;
  access: Access;
  ledger: Ledger;
  room: Room;
}

export function createTips({ platform, account, access, ledger, room }: Parts): Tips {
  const { db } = platform;
  const reactions: TipReaction[] = [];
  const choiceChecks: ChoiceCheck[] = [];
  const parts = { platform, access, ledger, room, reactions, choiceChecks };
  const enqueue = createBatcher<TipAttempt, TipAnswer>(db, (tx, modelId, attempts) =>
    decideTips(parts, tx, modelId, attempts),
  );

  const findRecipient = sharedRead((name: string) => findUserByName(db.root, name));

  room.addChatFacts((modelId, userIds) => tipTotalsOf(modelId, userIds, platform.clock));

  account.router.handle(tipRoutes.send, async ({ params, body, visitor, idempotencyKey }) => {
    const model = await findRecipient(params.recipient);
    if (!model) throw accessRefusals.room_not_found();
    if (model.id === visitor.user.id) throw tipRefusals.tip_self();
    if (areLinked(visitor.user, model)) throw tipRefusals.tip_linked();
    const answer = await enqueue(model.id, {
      ...{ sender: visitor, body, idempotencyKey },
      userId: visitor.user.id,
      parameters: { recipient: model.id, ...body },
    });
    if (answer instanceof Refusal) throw answer;
    return answer;
  });

  account.router.handle(tipRoutes.earnings, async ({ visitor: { user } }) => ({
    ...OK,
    ...(await ledger.earningsOf(db.root, user.id)),
    tips: await recentTipsOf(db.root, user.id),
  }));

  return {
    onTips: (reaction) => void reactions.push(reaction),
    checkChoicesWith: (check) => void choiceChecks.push(check),
    payHeld: (tx, model, held) => payHeld(parts, tx, model, held),
    tellEarnings: (tx, modelId) => tellEarnings(parts, tx, modelId),
    recentOf: async (reader, modelId, userId) =>
      (await tipTotalsOf(modelId, [userId], platform.clock).execute(reader)).rows[0]?.recentTips ??
      0,
    sql: { tippedLastHour: () => tippedLastHour(platform.clock) },
  };
}

import { accessRefusals } from '#protocol/access/refusals.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { Route } from '#protocol/route.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import type { ShowFacts } from '#protocol/shows/rules.ts';
import { findUserByName, type Member, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import type { Meters } from './meter/index.ts';
import { inRoom, type ShowParts } from './parts.ts';
import type { Teller } from './teller.ts';

/** A paid show that has the room's picture. */
export interface RunningShow {
  id: number;
  kind: 'private' | 'limited';
  modelId: number;
  /** A private's buyer. */
  buyerId: number | null;
  isRecorded: boolean;
}

export interface EndedShow extends RunningShow {
  /** Who is owed its recording. */
  recordingBuyerIds: number[];
}

export type ShowReaction<Show> = (tx: Tx, show: Show) => unknown;

/** What every kind of show is built from. */
export interface Kit extends ShowParts, Teller {
  meters: Meters;
  reactions: { start: ShowReaction<RunningShow>[]; end: ShowReaction<EndedShow>[] };
}

/** For leaving a show, which needs no access. */
export async function namedUser(db: Reader, username: string): Promise<User> {
  const user = await findUserByName(db, username);
  if (!user) throw accessRefusals.room_not_found();
  return user;
}

export function checkPrice(expected: number | undefined, price: number): void {
  if (expected !== undefined && expected !== price) throw spendRefusals.price_changed({ price });
}

export interface Purchase {
  visitor: Member;
  params: { username: string };
  body: unknown;
  idempotencyKey: string | undefined;
}

/** Decides a viewer's purchase under the room's lock, once for its key. A refusal undoes it all. */
export async function purchase<Answer>(
  kit: Kit,
  route: Route,
  { visitor, params, body, idempotencyKey }: Purchase,
  decide: (tx: Tx, model: User, facts: ShowFacts) => Promise<Answer>,
): Promise<Answer> {
  const { db, clock } = kit.platform;
  const { user } = visitor;
  const { id } = await kit.access.requireRoom(db.root, visitor, params.username, 'page');
  if (id === user.id) throw showRefusals.own_room();
  const attempt = { route, userId: user.id, idempotencyKey, parameters: { id, body } };
  return inRoom(kit, id, (tx, model) =>
    answerOnce(tx, { ...attempt, now: clock.date() }, async () => {
      await kit.access.requireRoom(tx, visitor, model.username, 'chat');
      const denial = await kit.access.denial(tx, visitor, model, 'video');
      if (denial && denial !== 'show_in_progress') throw accessRefusals[denial]();
      return decide(tx, model, await kit.factsOf(tx, user, model));
    }),
  );
}

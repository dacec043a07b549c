import { sql } from 'kysely';
import { OK } from '#protocol/schemas.ts';
import type { Invitation, PastBattle } from '#protocol/versus/records.ts';
import { versusRefusals } from '#protocol/versus/refusals.ts';
import { versusRoutes, type VersusDesk } from '#protocol/versus/routes.ts';
import { ASK_AGAIN_MINUTES } from '#protocol/versus/rules.ts';
import { findUser, settingsOf, type Member, type User } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Battles } from './battles.ts';
import {
  describeModel,
  inTurn,
  isOnStage,
  modelSeenBy,
  onStage,
  type VersusParts,
} from './parts.ts';
import {
  fromSide,
  joinedBattleOf,
  openBattleOf,
  opponentIdOf,
  resultFrom,
  secondsLeft,
  sideOf,
  tournamentOf,
  tournamentsHolding,
} from './rows.ts';

const CANDIDATES = 30;
const RECENT = 5;

/** What a model does in the console. */
export interface Desk {
  invite: (visitor: Member, username: string) => Promise<number>;
  answer: (visitor: Member, id: number, isAccepted: boolean) => Promise<void>;
  chooseRematch: (modelId: number, isWanted: boolean) => Promise<void>;
}

export function serveDesk(parts: VersusParts, battles: Battles): Desk {
  const { platform, account, access, room, moderation } = parts;
  const { db, clock } = platform;
  const { router } = account;

  async function obstacleOf(reader: Reader, model: User): Promise<VersusDesk['obstacle']> {
    const battle = await openBattleOf(reader, model.id).executeTakeFirst();
    if (battle || (await tournamentOf(reader, model.id))) return 'versus_busy';
    if (settingsOf(model).versus_enabled !== '1') return 'versus_off';
    return (await onStage(parts, reader, [model.id])).length > 0 ? null : 'versus_not_live';
  }

  /** The list and the invitation both use this, so the two cannot disagree. */
  function candidatesFor(reader: Reader, visitor: Member) {
    const { id, gender } = visitor.user;
    const pausedSince = clock.date(-ASK_AGAIN_MINUTES * MINUTE);
    return reader
      .selectFrom('users')
      .innerJoin('listings', 'listings.model_id', 'users.id')
      .select(['users.id', 'username', 'display_name', 'avatar_file'])
      .select(room.sql.viewers.as('viewers'))
      .where(access.listable(visitor))
      .where(
        sql<boolean>`listings.is_live and users.id <> ${id}
          and users.settings->>'versus_enabled' = '1'
          and ${gender ?? '?'} <> all(string_to_array(
            coalesce(users.settings->>'versus_invite_gender_blocked', ''), ','))
          and (users.settings->>'versus_only_higher_in_sort' is distinct from '1'
            or listings.rank > (select rank from listings own where own.model_id = ${id}))
          and ${isOnStage(parts)}
          and not exists (select from battles
            where state not in ('rejected', 'closed') and users.id in (host_id, guest_id))
          and not exists (select from battles
            where host_id = ${id} and guest_id = users.id
              and state = 'rejected' and changed_at > ${pausedSince})
          and not exists (select ${tournamentsHolding(sql`users.id`)})
          and not exists (select from room_marks
            where state in ('banned', 'kicked') and (until is null or until > ${clock.date()})
              and (model_id, user_id) in ((users.id, ${id}::bigint), (${id}::bigint, users.id)))`,
      );
  }

  async function invitationOf(visitor: Member): Promise<Invitation | null> {
    const { id } = visitor.user;
    const row = await openBattleOf(db.root, id).where('state', '=', 'invited').executeTakeFirst();
    const model = row && (await modelSeenBy(parts, db.root, visitor, opponentIdOf(row, id)));
    if (!model) return null;
    const secondsRemaining = secondsLeft(row, clock.now());
    return { id: row.id, isOwn: row.host_id === id, model, secondsRemaining };
  }

  async function recentOf(visitor: Member): Promise<PastBattle[]> {
    const { id } = visitor.user;
    const rows = await db.root
      .selectFrom('battles')
      .selectAll()
      .where((row) => row('host_id', '=', id).or('guest_id', '=', id))
      .where('state', '=', 'closed')
      .orderBy('id', 'desc')
      .limit(RECENT)
      .execute();
    const past: PastBattle[] = [];
    for (const row of rows) {
      const side = sideOf(row, id);
      const result = resultFrom(row, side);
      if (!result) continue;
      past.push({
        ...{ id: row.id, result, ended_at: row.changed_at.toISOString() },
        opponent: await modelSeenBy(parts, db.root, visitor, opponentIdOf(row, id)),
        scores: fromSide(row.context.scores, side),
      });
    }
    return past;
  }

  const desk: Desk = {
    invite: (visitor, username) =>
      inTurn(parts, async (tx) => {
        const obstacle = await obstacleOf(tx, visitor.user);
        if (obstacle) throw versusRefusals[obstacle]();
        const guest = await candidatesFor(tx, visitor)
          .where(sql<boolean>`lower(username) = lower(${username})`)
          .executeTakeFirst();
        // One answer for every cause, as a model's filters and blocks are their own business.
        if (!guest) throw versusRefusals.versus_unavailable({ field: 'username' });
        return battles.open(tx, [visitor.user.id, guest.id]);
      }),

    answer: (visitor, id, isAccepted) =>
      inTurn(parts, async (tx) => {
        const own = visitor.user.id;
        const row = await openBattleOf(tx, own).where('id', '=', id).executeTakeFirst();
        if (!isAccepted) {
          const type = row?.host_id === own ? 'battle.stop' : 'invite.decline';
          if (row?.state === 'invited') await battles.send(tx, id, { type });
          return;
        }
        if (row?.guest_id !== own) throw versusRefusals.versus_invite_gone();
        if (row.state !== 'invited') return;
        const present = await onStage(parts, tx, [own, row.host_id]);
        if (!present.includes(own)) throw versusRefusals.versus_not_live();
        const host = present.includes(row.host_id) && (await findUser(tx, row.host_id));
        const isWelcome =
          host &&
          !(await access.denial(tx, visitor, host, 'page')) &&
          !(await moderation.isBanned(tx, host.id, own));
        if (!isWelcome || !(await battles.send(tx, id, { type: 'invite.accept' })))
          throw versusRefusals.versus_invite_gone();
      }),

    chooseRematch: (modelId, isWanted) =>
      inTurn(parts, async (tx) => {
        const row = await joinedBattleOf(tx, modelId);
        if (!row) return;
        await battles.send(tx, row.id, {
          type: 'rematch.choose',
          side: sideOf(row, modelId),
          isWanted,
        });
      }),
  };

  router.handle(versusRoutes.desk, async ({ visitor, query: { search = '' } }) => {
    const obstacle = await obstacleOf(db.root, visitor.user);
    const candidates = obstacle
      ? []
      : await candidatesFor(db.root, visitor)
          .where(sql<boolean>`strpos(lower(username || ' ' || display_name), lower(${search})) > 0`)
          .orderBy('listings.rank')
          .limit(CANDIDATES)
          .execute();
    return {
      ...OK,
      obstacle,
      invitation: await invitationOf(visitor),
      candidates: candidates.map((model) => ({ ...describeModel(model), viewers: model.viewers })),
      recent: await recentOf(visitor),
    };
  });

  router.handle(versusRoutes.invite, async ({ visitor, body }) => ({
    ...OK,
    id: await desk.invite(visitor, body.username),
  }));

  router.handle(versusRoutes.answer, async ({ visitor, body }) => {
    await desk.answer(visitor, body.id, body.isAccepted);
    return OK;
  });

  router.handle(versusRoutes.rematch, async ({ visitor, body }) => {
    await desk.chooseRematch(visitor.user.id, body.autoRestart);
    return OK;
  });

  router.handle(versusRoutes.giveUp, async ({ visitor: { user } }) => {
    await inTurn(parts, async (tx) => {
      const row = await joinedBattleOf(tx, user.id);
      if (row) await battles.send(tx, row.id, { type: 'round.giveUp', side: sideOf(row, user.id) });
    });
    return OK;
  });

  return desk;
}

import { sql } from 'kysely';
import { oneLine } from '#protocol/room/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { Tournament } from '#protocol/versus/records.ts';
import { versusRefusals } from '#protocol/versus/refusals.ts';
import { tournamentRoutes, type Leaderboard } from '#protocol/versus/routes.ts';
import { CHECK_IN_MINUTES, MAX_ENTRANTS } from '#protocol/versus/rules.ts';
import { mayBroadcast } from '#server/access/index.ts';
import type { Visitor } from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { readBoard } from './leaderboard.ts';
import { inTurn, type VersusParts } from './parts.ts';
import type { TournamentRow } from './tables.ts';
import { entrantIdsOf, findTournament, type Tournaments } from './tournaments.ts';

const LISTED = 50;

type Counted = TournamentRow & Pick<Tournament, 'entrantCount' | 'isEntered'>;

const describe = ({
  id,
  name,
  state,
  starts_at,
  entrantCount,
  isEntered,
}: Counted): Tournament => ({
  ...{ id, name, entrantCount, isEntered, starts_at: starts_at.toISOString() },
  status: state === 'battling' || state === 'resting' ? 'running' : state,
});

export function serveTournaments(parts: VersusParts, tournaments: Tournaments): void {
  const { platform, account } = parts;
  const { db, clock } = platform;
  const { router } = account;

  const entrants = sql`from tournament_entrants where tournament_id = tournaments.id`;
  const counted = ({ user }: Visitor) =>
    db.root
      .selectFrom('tournaments')
      .selectAll()
      .select(sql<number>`(select count(*)::int ${entrants})`.as('entrantCount'))
      .select(
        sql<boolean>`exists (select ${entrants} and model_id = ${user?.id ?? 0})`.as('isEntered'),
      );

  const boardOf = async (visitor: Visitor, row: Counted): Promise<Leaderboard> => ({
    ...OK,
    tournament: describe(row),
    ...(await readBoard(parts, visitor, row)),
  });

  router.handle(tournamentRoutes.list, async ({ visitor }) => {
    const rows = await counted(visitor).orderBy('starts_at', 'desc').limit(LISTED).execute();
    return { ...OK, tournaments: rows.map(describe) };
  });

  router.handle(tournamentRoutes.current, async ({ visitor }) => {
    const row = await counted(visitor)
      .where('state', '<>', 'cancelled')
      .orderBy(sql`case state when 'scheduled' then 2 when 'finished' then 1 else 0 end`)
      .orderBy(sql`abs(extract(epoch from starts_at - ${clock.date()}::timestamptz))`)
      .limit(1)
      .executeTakeFirst();
    return row ? boardOf(visitor, row) : { ...OK, tournament: null, standings: [], bouts: [] };
  });

  router.handle(tournamentRoutes.leaderboard, async ({ visitor, params }) => {
    const row = await counted(visitor).where('id', '=', params.id).executeTakeFirst();
    if (!row) throw versusRefusals.tournament_not_found();
    return boardOf(visitor, row);
  });

  router.handle(tournamentRoutes.enter, ({ visitor: { user }, body: { id, isEntered } }) =>
    inTurn(parts, async (tx) => {
      const state = (await findTournament(tx, id))?.state;
      if (!state) throw versusRefusals.tournament_not_found();
      if (state !== 'scheduled' && state !== 'starting') throw versusRefusals.tournament_closed();
      const ids = await entrantIdsOf(tx, id);
      if (ids.includes(user.id) === isEntered) return OK;
      const entry = { tournament_id: id, model_id: user.id };
      if (isEntered) {
        if (!mayBroadcast(user, clock.now())) throw streamRefusals.not_cleared();
        if (ids.length >= MAX_ENTRANTS)
          throw versusRefusals.tournament_full({ limit: MAX_ENTRANTS });
        await tx.insertInto('tournament_entrants').values(entry).execute();
      } else {
        await tx
          .deleteFrom('tournament_entrants')
          .where((row) => row.and(entry))
          .execute();
      }
      if (state === 'starting') await tournaments.tellRoom(tx, user.id);
      return OK;
    }),
  );

  router.handle(tournamentRoutes.schedule, ({ visitor: { user }, body }) => {
    const [name, startsAt] = [oneLine(body.name), new Date(body.starts_at)];
    if (startsAt < clock.date(CHECK_IN_MINUTES * MINUTE))
      throw versusRefusals.tournament_too_soon({ field: 'starts_at', minutes: CHECK_IN_MINUTES });
    return inTurn(parts, async (tx) => {
      await account.screenText(tx, { name });
      const id = await tournaments.schedule(tx, name, startsAt);
      await account.audit(tx, {
        actor: user,
        action: 'tournament.schedule',
        details: { id, name },
      });
      return { ...OK, id };
    });
  });

  router.handle(tournamentRoutes.cancel, ({ visitor: { user }, body: { id } }) =>
    inTurn(parts, async (tx) => {
      const state = (await findTournament(tx, id))?.state;
      if (!state) throw versusRefusals.tournament_not_found();
      if (state === 'finished') throw versusRefusals.tournament_closed();
      if (await tournaments.send(tx, id, { type: 'tournament.cancel' }))
        await account.audit(tx, { actor: user, action: 'tournament.cancel', details: { id } });
      return OK;
    }),
  );
}

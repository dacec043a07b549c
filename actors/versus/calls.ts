import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import type { Tournament } from '#protocol/versus/records.ts';
import {
  tournamentRoutes,
  versusRoutes,
  type Leaderboard,
  type VersusDesk,
} from '#protocol/versus/routes.ts';

export const loadDesk: Loader<VersusDesk, string | undefined> = (app, search, signal) =>
  app.api(versusRoutes.desk, { query: { search }, signal });

export const invite: Command<string> = (app, username) =>
  app.api(versusRoutes.invite, { body: { username } });

export const answerInvitation: Command<{ id: number; isAccepted: boolean }> = (app, body) =>
  app.api(versusRoutes.answer, { body });

export const chooseRematch: Command<boolean> = (app, autoRestart) =>
  app.api(versusRoutes.rematch, { body: { autoRestart } });

export const giveUp: Command<void> = (app) => app.api(versusRoutes.giveUp, {});

export const loadTournaments: Loader<Tournament[]> = async (app, _, signal) =>
  (await app.api(tournamentRoutes.list, { signal })).tournaments;

export const loadLeaderboard: Loader<Leaderboard, number | undefined> = (app, id, signal) =>
  id === undefined
    ? app.api(tournamentRoutes.current, { signal })
    : app.api(tournamentRoutes.leaderboard, { params: { id }, signal });

export const enterTournament: Command<{ id: number; isEntered: boolean }> = (app, body) =>
  app.api(tournamentRoutes.enter, { body });

export const scheduleTournament: Command<{ name: string; starts_at: string }> = (app, body) =>
  app.api(tournamentRoutes.schedule, { body });

export const cancelTournament: Command<number> = (app, id) =>
  app.api(tournamentRoutes.cancel, { body: { id } });

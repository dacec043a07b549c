import { createBattles } from './battles.ts';
import { shareChat } from './chat.ts';
import { serveDesk, type Desk } from './desk.ts';
import type { VersusParts } from './parts.ts';
import { referee } from './referee.ts';
import { serveRooms } from './rooms.ts';
import { joinedBattleOf, sideOf } from './rows.ts';
import { serveTournaments } from './tournament-routes.ts';
import { createTournaments, type Tournaments } from './tournaments.ts';

export { openBattleOf } from './rows.ts';
export { versusMigrations } from './tables.ts';

/** For rooms that run themselves. */
export type Versus = Desk & Pick<Tournaments, 'schedule'>;

/** Battles for tips between two live models, and tournaments of them. */
export function createVersus(parts: VersusParts): Versus {
  const battles = createBattles(parts);
  const tournaments = createTournaments(parts, battles);
  const shareTips = shareChat(parts);
  serveRooms(parts);
  serveTournaments(parts, tournaments);
  referee(parts, battles, tournaments);

  // In the transaction that pays them, so a tip counts if and only if it is paid.
  parts.tips.onTips(async (tx, model, tips) => {
    const row = await joinedBattleOf(tx, model.id);
    if (!row) return;
    // The score would give away what is tipped within a private.
    const audienceOf = await parts.room.audiencesIn(tx, model.id);
    const open = tips.filter(({ sender }) => !audienceOf(sender.id));
    if (open.length === 0) return;
    const tokens = open.reduce((sum, tip) => sum + tip.tokens, 0);
    await battles.send(tx, row.id, { type: 'tips.received', side: sideOf(row, model.id), tokens });
    await shareTips(tx, row, model.id, open);
  });

  return { ...serveDesk(parts, battles), schedule: tournaments.schedule };
}

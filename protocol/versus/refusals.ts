import { defineRefusals } from '../refusal.ts';

export const versusRefusals = defineRefusals({
  versus_off: [409, 'Switch versus on first.'],
  versus_not_live: [409, 'You must be live in public to battle.'],
  versus_busy: [409, 'You already have an invitation, a battle or a tournament under way.'],
  versus_unavailable: [409, 'This model is not open to a battle with you right now.'],
  versus_invite_gone: [409, 'This invitation is no longer open.'],
  tournament_not_found: [404, 'There is no such tournament.'],
  tournament_closed: [409, 'This tournament has started or is over.'],
  tournament_full: [409, 'This tournament already has its {{limit}} models.'],
  tournament_too_soon: [400, 'A tournament must start at least {{minutes}} minutes from now.'],
});

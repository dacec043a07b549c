import { defineRefusals } from '../refusal.ts';

export const moderationRefusals = defineRefusals({
  forbidden_term: [400, '“{{term}}” is not allowed on this site. Reword it and try again.'],
  report_target_gone: [404, 'That is no longer there, or you cannot see it.'],
  report_self: [400, 'You cannot report yourself.'],
});

import { defineRefusals } from '../refusal.ts';

export const appRefusals = defineRefusals({
  app_unknown: [404, 'There is no such app.'],
  app_choice_unknown: [409, 'That is not on offer any more. Nothing was charged.'],
  app_paused: [409, 'The room’s apps run only while it is live in public. Nothing was charged.'],
  feed_token_wrong: [401, 'This token is wrong or revoked, or is for something else.'],
  feed_token_limit: [409, 'You have {{limit}} tokens already. Revoke one first.'],
});

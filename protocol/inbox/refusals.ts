import { defineRefusals } from '../refusal.ts';

export const inboxRefusals = defineRefusals({
  pm_user_not_found: [404, 'There is no such user.'],
  pm_self: [400, 'You cannot do that with yourself.'],
  /** A block reads the same, so that nobody learns of one. */
  pm_closed: [403, 'This person is not taking messages.'],
  pm_fans_only: [403, 'This model takes messages only from their fan club.'],
  pm_models_only: [403, 'This person takes messages only from models.'],
  pm_you_blocked: [403, 'You have blocked this person.'],
  pm_limit: [409, 'You have {{limit}} open conversations. Close one first.'],
  friend_limit: [409, 'You have {{limit}} friends and requests. Remove one first.'],
  friend_exists: [409, 'You are friends already, or a request is waiting.'],
  friend_request_missing: [404, 'There is no such friend request.'],
});

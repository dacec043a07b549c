import { defineRefusals } from '../refusal.ts';

export const fanclubRefusals = defineRefusals({
  fanclub_closed: [409, 'This fan club takes no new members.'],
  fanclub_own: [403, 'You cannot join your own fan club.'],
  fanclub_already_member: [409, 'You already have this level, or a higher one.'],
  fanclub_not_member: [409, 'You are not in this fan club.'],
  fanclub_prices_order: [400, 'Each level must cost more than the one below it.'],
  fan_post_not_found: [404, 'There is no such post.'],
  fan_post_locked: [403, 'This post is for fans of a higher level.'],
});

import * as z from 'zod/mini';
import { defineRefusals } from '../refusal.ts';

/** Why the access function said no. */
export const denial = z.enum([
  'room_not_found',
  'suspended',
  'age_verification_required',
  'banned',
  'kicked',
  'closed_to_models',
  'password_required',
  'cc_required',
  'show_in_progress',
  'not_on_this_site',
  'guest_time_over',
]);
export type Denial = z.output<typeof denial>;

export const accessRefusals = defineRefusals<Denial>({
  /** Also what a visitor from a blocked place hears, so that a block gives nothing away. */
  room_not_found: [404, 'There is no room by that name.'],
  suspended: [403, 'Your account is suspended.'],
  age_verification_required: [403, 'Verify your age to continue.'],
  banned: [403, 'You are banned from this room.'],
  kicked: [403, 'You were removed from this room. You can come back in a few minutes.'],
  closed_to_models: [403, 'This room is closed to other models.'],
  password_required: [403, 'This room needs a password.'],
  cc_required: [403, 'This room needs a verified card.'],
  show_in_progress: [403, 'A paid show is in progress.'],
  not_on_this_site: [403, 'This site does not show that.'],
  guest_time_over: [403, 'Sign up or log in to keep watching.'],
});

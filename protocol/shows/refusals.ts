import { defineRefusals } from '../refusal.ts';
import { RATING_TOKENS } from './rules.ts';

export const showRefusals = defineRefusals({
  own_room: [403, 'You cannot do that in your own room.'],
  private_unavailable: [409, 'This room is not taking privates right now.'],
  exclusive_unavailable: [409, 'This room does not offer exclusive privates.'],
  private_busy: [409, 'Someone else has just asked for a private. Try again in a moment.'],
  private_already_yours: [409, 'You have already asked for this private, perhaps in another tab.'],
  request_gone: [409, 'That request has expired or was withdrawn.'],
  request_failed: [409, 'The viewer can no longer start this private. Nothing was charged.'],
  spy_unavailable: [409, 'There is no private that you can spy on right now.'],
  show_running: [409, 'Answer or end the present show first.'],
  not_live: [409, 'Go live first.'],
  no_ticket_show: [409, 'There is no ticket show in this room right now.'],
  ticket_owned: [409, 'You already have a ticket.'],
  recording_unavailable: [409, 'The recording is not on sale to you right now.'],
  split_unavailable: [409, 'A tip split cannot be started in this room right now.'],
  split_closed: [409, 'That tip split is over.'],
  split_joined: [409, 'You have already joined this tip split.'],
  rating_needs_tokens: [403, `Tip or spend ${RATING_TOKENS} tokens in this room to rate it.`],
  already_rated: [409, 'You have already given this rating.'],
  nothing_to_rate: [409, 'You have had no such show here in the last 24 hours.'],
  standby_not_allowed: [403, 'Standby is not available to your account.'],
  wrong_room_password: [403, 'That is not this room’s password.'],
});

import { defineRefusals } from '../refusal.ts';
import { NOTES_PER_USER } from './room.ts';

export const moderationRefusals = defineRefusals({
  forbidden_term: [400, '“{{term}}” is not allowed on this site. Reword it and try again.'],
  blocked_term: [403, 'That message holds a blocked term, so you are silenced for a while.'],
  user_not_found: [404, 'There is no user by that name.'],
  not_a_moderator: [403, 'Only the moderators of this room can do this.'],
  not_a_room_admin: [403, 'Only the model and site staff can do this.'],
  outranked: [403, 'You cannot do this to someone whose role is equal to yours or higher.'],
  moderator_banned: [409, 'Lift the ban before you make this user a moderator.'],
  too_many_notes: [409, `You can keep ${NOTES_PER_USER} notes about one user. Delete one first.`],
  report_target_gone: [404, 'That is no longer there, or you cannot see it.'],
  report_self: [400, 'You cannot report yourself.'],
  receipt_not_found: [404, 'No request has this receipt number. Check it and try again.'],
  case_not_found: [404, 'There is no such case.'],
  case_moved_on: [
    409,
    'That is no longer possible in this case. Reload it to see where it stands.',
  ],
  case_has_no_owner: [409, 'This case names no account that could be suspended.'],
  nothing_to_remove: [409, 'This case names nothing that can be removed.'],
  nothing_chosen: [400, 'Remove the content, suspend the account, or dismiss the case.'],
  address_unknown: [404, 'Nothing that can be reported was found at that address.'],
  super_admin_only: [403, 'Only a super admin can make or unmake an admin.'],
  own_roles: [403, 'You cannot change your own roles. Ask another admin.'],
});

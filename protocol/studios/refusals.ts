import { defineRefusals } from '../refusal.ts';

export const studioRefusals = defineRefusals({
  studio_only: [403, 'Only the owner or a manager of a studio can do this.'],
  studio_owner_only: [403, "Only the studio's owner can do this."],
  studio_exists: [409, 'You already own or manage a studio.'],
  studio_name_taken: [409, 'Another studio has this name.'],
  studio_name_invalid: [400, 'The name needs at least one Latin letter or digit, for its address.'],
  studio_not_found: [404, 'There is no such studio.'],
  studio_user_unknown: [404, 'There is no such {{who}}.'],
  manager_taken: [409, 'This person already owns or manages a studio.'],
  already_invited: [409, 'This model is already invited or in your studio.'],
  invited_too_soon: [409, 'This model said no, left or was released within the last 30 days.'],
  contract_not_found: [404, 'There is no such invitation or contract.'],
  contract_changed: [409, 'This has changed in the meantime. Look at it again.'],
  in_another_studio: [409, 'Leave your present studio before you join another.'],
});

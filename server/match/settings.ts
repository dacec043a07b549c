import { rateSetting } from '#server/platform/limiter.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export const matchSettings = defineSettings({
  isInvitedOnly: {
    env: 'FOOTLIGHT_SPEED_DATE_INVITED_ONLY',
    about: 'Whether only models with the flag speed_date_enabled may take speed dates.',
    schema: kinds.flag,
    default: 'false',
  },
  requestRate: rateSetting('SPEED_DATE', 'Requests for a speed date per account.', '10/60'),
});

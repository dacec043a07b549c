import { rateSetting } from '#server/platform/limiter.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export const roomSettings = defineSettings({
  chatRate: rateSetting('CHAT', 'Chat lines per account.', '10/10', '300/10'),
  chatDays: {
    env: 'FOOTLIGHT_CHAT_DAYS',
    about: 'How long chat lines are kept for moderators.',
    schema: kinds.integer(1, 36_500),
    default: '90',
  },
  presenceMs: {
    env: 'FOOTLIGHT_PRESENCE_MS',
    about: 'The shortest time between updates of viewer counts and user lists, in milliseconds.',
    schema: kinds.integer(10, 10_000),
    default: '1000',
  },
});

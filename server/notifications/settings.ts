import { defineSettings, kinds } from '#server/platform/settings.ts';

export const notificationsSettings = defineSettings({
  pushOrigins: {
    env: 'FOOTLIGHT_PUSH_ORIGINS',
    about: 'The push services that browsers may name. `*.` stands for any subdomain.',
    schema: kinds.list,
    default:
      'https://fcm.googleapis.com https://*.push.services.mozilla.com https://*.push.apple.com https://*.notify.windows.com',
  },
  smsAccount: {
    env: 'FOOTLIGHT_TWILIO_ACCOUNT',
    about: 'The account SID for text messages. Without it, a token and a sender, none is sent.',
    schema: kinds.optionalText,
  },
  smsToken: {
    env: 'FOOTLIGHT_TWILIO_TOKEN',
    about: 'The auth token of that account.',
    schema: kinds.optionalText,
  },
  smsFrom: {
    env: 'FOOTLIGHT_TWILIO_FROM',
    about: 'The number from which text messages come.',
    schema: kinds.optionalText,
  },
  smsUrl: {
    env: 'FOOTLIGHT_TWILIO_URL',
    about: 'The address of Twilio, or of a service that speaks its Messages protocol.',
    schema: kinds.url,
    default: 'https://api.twilio.com',
  },
});

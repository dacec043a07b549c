import { defineSettings, kinds } from '#server/platform/settings.ts';

export const accountSettings = defineSettings({
  loginDays: {
    env: 'FOOTLIGHT_LOGIN_DAYS',
    about: 'How long a login lasts.',
    schema: kinds.integer(1, 400),
    default: '30',
  },
  partnerDomains: {
    env: 'FOOTLIGHT_PARTNER_DOMAINS',
    about: 'The co-registration domains that a logout may lead to.',
    schema: kinds.list,
  },
});

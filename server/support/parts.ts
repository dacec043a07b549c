import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export interface SupportParts {
  platform: Platform;
  account: Account;
  access: Access;
  notifications: Notifications;
}

export const supportSettings = defineSettings({
  phone: {
    env: 'FOOTLIGHT_SUPPORT_PHONE',
    about: 'A number that the support page gives to Super VIP members.',
    schema: kinds.optionalText,
  },
  showSupportPhone: {
    env: 'FOOTLIGHT_SHOW_SUPPORT_PHONE',
    about: 'Whether everyone is given that number.',
    schema: kinds.flag,
    default: 'false',
  },
  isForAll: {
    env: 'FOOTLIGHT_SUPPORT_CHAT_FOR_ALL',
    about: 'Whether members without a card may chat with support, as well as buyers and models.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
  studios: {
    env: 'FOOTLIGHT_SUPPORT_CHAT_STUDIOS',
    about: 'The slugs of studios whose models may chat with support from any country.',
    schema: kinds.list,
  },
  excludedStudios: {
    env: 'FOOTLIGHT_SUPPORT_CHAT_EXCLUDED_STUDIOS',
    about: 'The slugs of studios whose models are offered only the form.',
    schema: kinds.list,
  },
  excludedCountries: {
    env: 'FOOTLIGHT_SUPPORT_CHAT_EXCLUDED_COUNTRIES',
    about: 'The codes of countries that are offered only the form, or `none`.',
    schema: kinds.list,
    default: 'CO',
  },
});

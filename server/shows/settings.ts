import { rateSetting } from '#server/platform/limiter.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export const showsSettings = defineSettings({
  keepsMinimum: {
    env: 'FOOTLIGHT_PRIVATE_KEEPS_MINIMUM',
    about: 'Whether a viewer who leaves a private early pays its whole minimum time.',
    schema: kinds.flag,
    default: 'false',
  },
  tipFreeMemberships: {
    env: 'FOOTLIGHT_SPY_TIP_FREE_MEMBERSHIPS',
    about: 'The memberships that never pay a spy startup tip: any of vip, super_vip and premium.',
    schema: kinds.list,
  },
  standbyStudios: {
    env: 'FOOTLIGHT_STANDBY_STUDIOS',
    about: 'The slugs of the studios whose models may use standby.',
    schema: kinds.list,
  },
  standbySites: {
    env: 'FOOTLIGHT_STANDBY_SITES',
    about: 'The host names on which every model may use standby, or * for all.',
    schema: kinds.list,
    demoDefault: '*',
  },
  passwordRate: rateSetting(
    'ROOM_PASSWORD',
    'Wrong guesses at one room’s password, per account and per address.',
    '10/900',
  ),
});

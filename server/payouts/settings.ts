import { defineSettings, kinds } from '#server/platform/settings.ts';

export const payoutSettings = defineSettings({
  holdingDays: {
    env: 'FOOTLIGHT_PAYOUT_HOLDING_DAYS',
    about: 'How many days earnings wait before they can be paid, so that fraud shows first.',
    schema: kinds.integer(0, 180),
    default: '7',
  },
  minimumDollars: {
    env: 'FOOTLIGHT_PAYOUT_MINIMUM_DOLLARS',
    about: 'The smallest payout.',
    schema: kinds.integer(1, 10_000),
    default: '50',
  },
  newDetailsHours: {
    env: 'FOOTLIGHT_PAYOUT_NEW_ACCOUNT_HOURS',
    about: 'How long a new bank account waits for its first payout, so that its owner can object.',
    schema: kinds.integer(0, 720),
    default: '48',
    demoDefault: '0',
  },
});

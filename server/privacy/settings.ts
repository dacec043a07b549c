import { defineSettings, kinds } from '#server/platform/settings.ts';

export const privacySettings = defineSettings({
  graceDays: {
    env: 'FOOTLIGHT_DELETION_GRACE_DAYS',
    about: 'How long after asking for deletion its owner can still keep an account.',
    schema: kinds.integer(0, 28),
    default: '14',
  },
  retentionYears: {
    env: 'FOOTLIGHT_RETENTION_YEARS',
    about: 'How long performer, tax and consent records outlive a deleted account.',
    schema: kinds.integer(1, 30),
    default: '7',
  },
  erasureLog: {
    env: 'FOOTLIGHT_ERASURE_LOG',
    about:
      'The file that lists deleted accounts, so that a restored backup cannot bring them back. Without it, erasures.log in the data folder.',
    schema: kinds.optionalText,
  },
});

import { defineSettings, kinds } from '#server/platform/settings.ts';

export const browseSettings = defineSettings({
  likePrizeMinutes: {
    env: 'FOOTLIGHT_LIKE_PRIZE_MINUTES',
    about: "How long each of a week's three most liked models is featured on the home page.",
    schema: kinds.integer(0, 1440),
    default: '60',
  },
});

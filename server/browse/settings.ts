import * as z from 'zod/mini';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export const browseSettings = defineSettings({
  likePrizeMinutes: {
    env: 'FOOTLIGHT_LIKE_PRIZE_MINUTES',
    about: "How long each of a week's three most liked models is featured on the home page.",
    schema: kinds.integer(0, 1440),
    default: '60',
  },
  stillVariants: {
    env: 'FOOTLIGHT_STILL_PICTURE_VARIANTS',
    about:
      'The test variants, from 0 to 9, whose lists show offline pictures in place of live thumbnails.',
    schema: kinds.list.check(
      z.refine((all) => all.every((one) => /^\d$/.test(one)), 'expected digits, such as 0,1,2'),
    ),
  },
});

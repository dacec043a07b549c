import type { AppParts, Apps } from '#server/apps/index.ts';
import type { Browse } from '#server/browse/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export interface HouseParts extends Omit<AppParts, 'tips'> {
  apps: Apps;
  browse: Pick<Browse, 'setRoomFeatures'>;
}

export const houseSettings = defineSettings({
  isOn: {
    env: 'FOOTLIGHT_VOYEUR_HOUSES',
    about: 'Whether houses may be registered and broadcast. Get your biller’s approval first.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
  hasWaking: {
    env: 'FOOTLIGHT_DISTURB_SLEEP',
    about: 'Whether a house may sell the wake-up chime. Get your biller’s approval first.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
});

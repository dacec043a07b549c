import { defineSettings, kinds } from '#server/platform/settings.ts';
import { serveCodes } from './codes.ts';
import type { Parts } from './parts.ts';
import { serveStaff } from './staff.ts';
import { serveWheels } from './wheels.ts';

export { promotionsMigrations } from './tables.ts';

export const promotionsSettings = defineSettings({
  isOn: {
    env: 'FOOTLIGHT_PROMOTIONS',
    about: 'Whether members are shown the way to promo codes, the wheel and the vault.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
  vaultDays: {
    env: 'FOOTLIGHT_VAULT_SPIN_DAYS',
    about: 'How many days a member waits between free spins in the vault.',
    schema: kinds.integer(1, 365),
    default: '7',
    demoDefault: '1',
  },
});

export function createPromotions(parts: Parts): { isOn: boolean } {
  const { isOn, vaultDays } = parts.platform.settings(promotionsSettings);
  serveCodes(parts);
  serveWheels(parts, vaultDays);
  serveStaff(parts);
  return { isOn };
}

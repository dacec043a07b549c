import { expect, test } from 'vitest';
import { settingsPage } from './settings-page.ts';

test('the settings page lists the settings as they are', async () => {
  await expect(settingsPage()).toMatchFileSnapshot('../docs/settings.md');
});

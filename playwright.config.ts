import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // Only `npm run test:full` runs these.
  grepInvert: process.env.TEST_FULL ? undefined : /@full/,
  outputDir: process.env.TEST_RESULTS_DIR ?? 'test-results',
  // Each worker runs a whole site and decodes video.
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    launchOptions,
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    permissions: ['camera', 'microphone'],
    screenshot: 'only-on-failure',
    actionTimeout: 30_000,
  },
});

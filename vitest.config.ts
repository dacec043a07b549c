import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{protocol,machines,actors,views,server,studio,scripts,bench}/**/*.test.{ts,tsx}'],
    globalSetup: 'server/testing/global-setup.ts',
    // Tests wait on real servers and encoders. None of them asserts how long anything takes.
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});

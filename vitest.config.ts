import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{protocol,machines,actors,views,server,studio,scripts,bench}/**/*.test.{ts,tsx}'],
    // Only `npm run test:full` runs these.
    exclude: [...configDefaults.exclude, ...(process.env.TEST_FULL ? [] : ['**/*.full.test.ts'])],
    globalSetup: 'server/testing/global-setup.ts',
    // Vitest would take one worker on two cores, though most tests mainly wait.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Tests wait on real servers and encoders. None of them asserts how long anything takes.
    testTimeout: 90_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});

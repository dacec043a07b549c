import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

const testsIn = (folders: string): string[] => [`{${folders}}/**/*.test.{ts,tsx}`];

const shared = {
  // Only `npm run test:full` runs these.
  exclude: [...configDefaults.exclude, ...(process.env.TEST_FULL ? [] : ['**/*.full.test.ts'])],
  // Tests wait on real servers and encoders. None of them asserts how long anything takes.
  testTimeout: 90_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 50 } },
};

export default defineConfig({
  test: {
    ...shared,
    // Vitest would take one worker on two cores, though most tests mainly wait.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    globalSetup: 'server/testing/global-setup.ts',
    projects: [
      // Loading the server takes seconds, and its modules keep no state, so files share a process.
      {
        test: {
          ...shared,
          name: 'server',
          include: testsIn('protocol,machines,server,compat,deploy'),
          isolate: false,
        },
      },
      {
        test: { ...shared, name: 'client', include: testsIn('actors,views,studio,scripts,bench') },
      },
    ],
  },
});

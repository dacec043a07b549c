import { setUpTests } from './setup/tests.ts';
import { run } from './setup/shell.ts';

await setUpTests();

const suites = [
  {
    args: ['node_modules/vitest/vitest.mjs', 'run'],
    env: { TEST_ENGINES: 'postgres,embedded', ...process.env },
  },
  {
    args: ['node_modules/@playwright/test/cli.js', 'test'],
    // Only Vitest's set-up starts a PostgreSQL server.
    env: { ...process.env, TEST_ENGINES: 'embedded' },
  },
];

// One after the other, as each can keep two cores busy, and both even if the first fails.
const outcomes = suites.map(({ args, env }) => run(process.execPath, args, { env }));
process.exitCode = outcomes.every(Boolean) ? 0 : 1;

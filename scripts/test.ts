import { setUpTests } from './setup/index.ts';
import { run } from './setup/shell.ts';

await setUpTests();

const env = { TEST_ENGINES: 'postgres,embedded', ...process.env };
const suites = [
  ['node_modules/vitest/vitest.mjs', 'run'],
  ['node_modules/@playwright/test/cli.js', 'test'],
];

// One after the other, as each can keep two cores busy, and both even if the first fails.
const outcomes = suites.map((args) => run(process.execPath, args, { env }));
process.exitCode = outcomes.every(Boolean) ? 0 : 1;

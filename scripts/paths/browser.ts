import { resolve } from 'node:path';
import { setUpTests } from '../setup/tests.ts';
import { run } from '../setup/shell.ts';
import { reportPath } from './command.ts';

/** Plays every path of these charts on the real site, or one walk with a trace. */
export async function playInBrowser(charts: string[], walk: string | undefined): Promise<boolean> {
  await setUpTests();
  const traces = resolve(reportPath('paths-traces'));
  const junit = reportPath('paths-browser.xml');
  const options = walk
    ? ['--reporter=list', '--trace=on', `--grep=${charts[0]} \\S+$`]
    : ['--reporter=list,junit,./e2e/paths/reporter.ts'];
  const env = {
    ...process.env,
    BROWSER_PATHS: JSON.stringify({ charts, walk }),
    PLAYWRIGHT_JUNIT_OUTPUT_FILE: resolve(junit),
  };
  const playwright = [
    'node_modules/@playwright/test/cli.js',
    'test',
    'e2e/paths',
    `--output=${traces}`,
  ];
  const passed = run(process.execPath, [...playwright, ...options], { env });
  console.log(
    walk ? `To see the trace: npx playwright show-trace ${traces}/*/trace.zip` : `JUnit: ${junit}`,
  );
  return passed;
}

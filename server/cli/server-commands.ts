import type { Finding } from '#server/platform/findings.ts';
import { portOf, type Command } from './command.ts';

const flags = { port: { value: 'N', about: 'The web port. Default: 3000.' } };

const MARKS = { ok: 'ok', warning: 'WARNING', fault: 'FAULT' };

function report({ name, level, text }: Finding): void {
  console.log(`${MARKS[level].padEnd(8)}${name}: ${text}`);
  if (level === 'fault') process.exitCode = 1;
}

/** Each loads the server only when it runs, so that help and mistakes are answered at once. */
export const serverCommands: Command[] = [
  {
    name: 'demo',
    about: 'Runs the demo site, with test accounts, live test patterns and stand-in providers.',
    flags,
    run: async (invocation) => (await import('./servers.ts')).runDemo(invocation),
  },
  {
    name: 'serve',
    about: 'Runs a real site, with the settings in the environment.',
    flags,
    run: async (invocation) => (await import('./servers.ts')).runSite(invocation),
  },
  {
    name: 'setup',
    about: 'Fetches and builds what a site needs, for when the user that serves it may not.',
    // The launcher has done the work by now, as it does before `serve`.
    async run() {
      const { examinePrograms } = await import('./doctor.ts');
      for (const finding of await examinePrograms(process.env)) report(finding);
    },
  },
  {
    name: 'doctor',
    about: 'Checks what a real site needs, and says how to mend it. Exits with 1 on a fault.',
    flags,
    async run(invocation) {
      const port = portOf(invocation);
      const { examineSite } = await import('./doctor.ts');
      for await (const finding of examineSite(invocation.dataPath, port, process.env))
        report(finding);
    },
  },
];

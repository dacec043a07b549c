import { setTimeout as sleep } from 'node:timers/promises';
import { demoRoutes, type Controls } from '#protocol/demo/routes.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { connectClient, type SiteClient } from '#server/platform/client.ts';
import { readHolder } from '#server/platform/data-folder.ts';
import { OperatorError } from '#server/platform/settings.ts';
import type { Command } from './command.ts';

const SECONDS_PER_UNIT: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };

function secondsIn(duration: string): number {
  const [, count, unit = ''] = /^(\d+)([smhd]?)$/.exec(duration) ?? [];
  if (count === undefined)
    throw new OperatorError(`"${duration}" is not a duration. Write it like 90s, 15m, 2h or 30d.`);
  return Number(count) * (SECONDS_PER_UNIT[unit] ?? 1);
}

function describe({ now, clockAheadSeconds, seed, location, providers }: Controls): string {
  return [
    `clock     ${now} (${clockAheadSeconds} seconds ahead)`,
    `seed      ${seed ?? 'none'}`,
    `location  ${location ?? 'unknown'}`,
    ...providers.map(
      ({ name, answer, answers }) => `${name.padEnd(9)} ${answer} (of ${answers.join(', ')})`,
    ),
  ].join('\n');
}

async function reset(demo: SiteClient): Promise<Controls> {
  const { run } = await demo.call(demoRoutes.reset, {});
  for (let waited = 0; waited < 240; waited++) {
    await sleep(500);
    const controls = await demo.call(demoRoutes.controls, {}).catch(() => undefined);
    if (controls && controls.run !== run) return controls;
  }
  throw new OperatorError('The demo did not come back within two minutes. Look at its terminal.');
}

async function mail(demo: SiteClient, address: string | undefined): Promise<string> {
  const { mails } = await demo.call(demoRoutes.mail, {});
  const shown = mails
    .filter(({ to }) => !address || to.toLowerCase() === address.toLowerCase())
    .reverse();
  return (
    shown
      .map(({ to, subject, text }) => `To: ${to}\nSubject: ${subject}\n\n${text}`)
      .join('\n---\n') || 'No mail.'
  );
}

function command(
  name: string,
  words: string[],
  about: string,
  act: (demo: SiteClient, words: string[]) => Promise<Controls | string>,
): Command {
  return {
    name: `tester ${name}`,
    words,
    about,
    async run(invocation) {
      const url = readHolder(invocation.dataPath)?.url;
      const demo = url && (await connectClient(url).catch(() => undefined));
      if (!demo)
        throw new OperatorError(
          `No demo is running on ${invocation.dataPath}. Start one with: npm start`,
        );
      const answer = await act(demo, invocation.words).catch((error: unknown) => {
        throw shellRefusals.not_found.is(error)
          ? new OperatorError('Only the demo has tester controls.')
          : error;
      });
      console.log(typeof answer === 'string' ? answer : describe(answer));
    },
  };
}

export const testerCommands = [
  command('status', [], "Shows how the running demo's controls stand.", (demo) =>
    demo.call(demoRoutes.controls, {}),
  ),
  command(
    'clock',
    ['DURATION'],
    'Moves the clock forward, such as by 90s, 15m, 2h or 30d.',
    (demo, [duration = '']) =>
      demo.call(demoRoutes.advanceClock, { body: { seconds: secondsIn(duration) } }),
  ),
  command('seed', ['[TEXT]'], 'Makes random draws repeatable, or random again.', (demo, [seed]) =>
    demo.call(demoRoutes.seed, { body: { seed: seed ?? null } }),
  ),
  command(
    'location',
    ['[CODE]'],
    'Puts every visitor in a place such as DE or US-FL, or an unknown one.',
    (demo, [code]) =>
      demo.call(demoRoutes.locate, { body: { location: code?.toUpperCase() ?? null } }),
  ),
  command(
    'provider',
    ['NAME', 'ANSWER'],
    "Chooses how a provider's stand-in answers.",
    (demo, [name = '', answer = '']) =>
      demo.call(demoRoutes.chooseAnswer, { body: { name, answer } }),
  ),
  command(
    'drop-sockets',
    ['[DURATION]'],
    'Cuts every socket, and keeps them out for a time.',
    (demo, [duration = '0']) =>
      demo.call(demoRoutes.dropSockets, { body: { seconds: secondsIn(duration) } }),
  ),
  command('mail', ['[ADDRESS]'], 'Prints the mail that the demo has caught.', (demo, [address]) =>
    mail(demo, address),
  ),
  command('reset', [], 'Erases the demo and starts it afresh.', reset),
];

import { parseArgs } from 'node:util';
import { Refusal } from '#protocol/refusal.ts';
import { RELEASE } from '#server/platform/build.ts';
import { OperatorError } from '#server/platform/settings.ts';
import type { Command, Flag, Invocation } from './command.ts';
import { commands } from './commands.ts';

const flagsOf = (command: Command): Record<string, Flag> => ({
  ...command.flags,
  data: { value: 'DIR', about: 'The data folder. Default: .data' },
});
const synopsis = ({ name, words = [] }: Command): string => [name, ...words].join(' ');
const row = (left: string, right: string): string => `  ${left.padEnd(32)}${right}`;

function helpFor(command: Command | undefined): string {
  if (!command) {
    const rows = commands.map((one) => row(synopsis(one), one.about));
    return ['Usage: footlight COMMAND [--data DIR] [--help]', '', ...rows].join('\n');
  }
  const rows = Object.entries(flagsOf(command)).map(([name, { value = '', about }]) =>
    row(`--${name} ${value}`, about),
  );
  return [`Usage: footlight ${synopsis(command)} [FLAGS]`, '', command.about, '', ...rows].join(
    '\n',
  );
}

function parse(command: Command, args: string[]): Invocation {
  const options = Object.fromEntries(
    Object.entries(flagsOf(command)).map(([name, { value }]) => [
      name,
      { type: value ? 'string' : 'boolean' } as const,
    ]),
  );
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { words = [] } = command;
    const missing = words.slice(positionals.length).find((word) => !word.startsWith('['));
    if (missing) throw new Error(`${missing} is missing`);
    if (positionals.length > words.length)
      throw new Error(`Unexpected word '${positionals.at(-1)}'`);
    const flags = Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, String(value)]),
    );
    return { dataPath: flags.data ?? '.data', flags, words: positionals };
  } catch (error) {
    throw new OperatorError(
      `${(error as Error).message.split('. ', 1)[0]}.\n\n${helpFor(command)}`,
    );
  }
}

async function main(args: string[]): Promise<void> {
  const command = commands.find(({ name }) =>
    name.split(' ').every((word, at) => args[at] === word),
  );
  if (args[0] === '--version') return console.log(RELEASE);
  if (args.length === 0 || args.includes('--help') || args.includes('-h'))
    return console.log(helpFor(command));
  if (!command)
    throw new OperatorError(`Unknown command '${args.join(' ')}'.\n\n${helpFor(undefined)}`);
  await command.run(parse(command, args.slice(command.name.split(' ').length)));
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof OperatorError || error instanceof Refusal ? error.message : error);
  process.exitCode = 1;
}

import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { OperatorError } from '#server/platform/settings.ts';
import { requireFlag, type Command } from './command.ts';

/** Loaded on demand, so that help and mistakes are answered at once. */
const tasks = () => import('./tasks.ts');

const DATE_ORDERS = { 'day-first': 'day_first', 'month-first': 'month_first' } as const;

export const databaseCommands: Command[] = [
  {
    name: 'admin create',
    about: 'Creates an admin and prints their password.',
    flags: {
      username: { value: 'NAME', about: 'The name to log in with.' },
      email: { value: 'ADDRESS', about: 'Where a password reset goes.' },
    },
    async run(invocation) {
      const admin = {
        username: requireFlag(invocation, 'username'),
        email: requireFlag(invocation, 'email'),
      };
      console.log(
        await (await tasks()).runWhereTheDataIs(invocation.dataPath, 'createAdmin', admin),
      );
    },
  },
  {
    name: 'two-factor reset',
    about: 'Turns two-factor login off for someone who has lost their phone and recovery codes.',
    flags: {
      username: { value: 'NAME', about: 'Whose it is. Make sure that it is they who ask.' },
    },
    async run(invocation) {
      const input = { username: requireFlag(invocation, 'username') };
      console.log(
        await (await tasks()).runWhereTheDataIs(invocation.dataPath, 'resetSecondFactor', input),
      );
    },
  },
  {
    name: 'ledger verify',
    about: 'Recomputes every balance from the entries. Exits with 1 if any differs.',
    async run({ dataPath }) {
      console.log(await (await tasks()).runWhereTheDataIs(dataPath, 'verifyLedger', null));
    },
  },
  {
    name: 'import',
    words: ['FILE'],
    about: 'Adds members and balances from a CSV file with the columns username, email and tokens.',
    flags: {
      'dry-run': { about: 'Checks the file and says what would happen.' },
      dates: { value: 'ORDER', about: 'day-first or month-first, if the dates do not show it.' },
    },
    async run({ dataPath, flags, words: [given = ''] }) {
      const file = resolve(given);
      if (!existsSync(file) || !statSync(file).isFile())
        throw new OperatorError(`There is no file at ${file}.`);
      const order = DATE_ORDERS[flags.dates as keyof typeof DATE_ORDERS] as
        (typeof DATE_ORDERS)[keyof typeof DATE_ORDERS] | undefined;
      if (flags.dates && !order) throw new OperatorError('--dates takes day-first or month-first.');
      const input = { file, order, isDryRun: 'dry-run' in flags };
      console.log(await (await tasks()).runWhereTheDataIs(dataPath, 'importMembers', input));
    },
  },
];

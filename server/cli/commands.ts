import { backupCommands } from './backup-commands.ts';
import type { Command } from './command.ts';
import { databaseCommands } from './database-commands.ts';
import { nodeCommands } from './node-commands.ts';
import { serverCommands } from './server-commands.ts';
import { testerCommands } from './tester-commands.ts';

export const commands: Command[] = [
  ...serverCommands,
  ...databaseCommands,
  ...backupCommands,
  ...nodeCommands,
  ...testerCommands,
];

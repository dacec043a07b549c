import { kinds, OperatorError } from '#server/platform/settings.ts';

export interface Flag {
  /** What stands for the value in the help, such as `DIR`. A switch has none. */
  value?: string;
  about: string;
}

export interface Invocation {
  dataPath: string;
  flags: Record<string, string | undefined>;
  /** The words after the command's name. */
  words: string[];
}

export interface Command {
  name: string;
  /** One for each word that it takes, with brackets around those that can be left out. */
  words?: string[];
  about: string;
  flags?: Record<string, Flag>;
  /** Prints what it has to say. An OperatorError ends the program with its message. */
  run: (invocation: Invocation) => Promise<void>;
}

export function requireFlag({ flags }: Invocation, name: string): string {
  const value = flags[name];
  if (value === undefined) throw new OperatorError(`--${name} is required. See --help.`);
  return value;
}

export function portOf({ flags }: Invocation): number {
  const port = kinds.integer(1, 65535).safeParse(flags.port ?? '3000').data;
  if (port === undefined) throw new OperatorError('--port takes a number from 1 to 65535.');
  return port;
}

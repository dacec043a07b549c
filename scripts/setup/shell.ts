import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { PROJECT_ROOT } from '#server/platform/build.ts';

export const say = (text: string): void => console.log(`Set-up: ${text}`);

/** Runs a program with its output shown, and tells whether it succeeded. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(program, args, { cwd: PROJECT_ROOT, stdio: 'inherit', ...options }).status === 0;
}

import type { ChildProcess } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { join } from 'node:path';

/** Linux counts CPU time in hundredths of a second. */
const TICKS_PER_SECOND = 100;

/** For `NODE_OPTIONS`. It lets {@link memoryOf} ask a server. */
export const PROBE = `--expose-gc --import ${pathToFileURL(join(import.meta.dirname, 'probe.js')).href}`;

/** The fields of /proc/PID/stat from the third on, or none if the process has ended. */
function statOf(pid: number): string[] {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return text.slice(text.lastIndexOf(')') + 2).split(' ');
  } catch {
    return [];
  }
}

export function descendantsOf(root: number): number[] {
  const parents = readdirSync('/proc')
    .map(Number)
    .filter(Number.isInteger)
    .map((pid) => ({ pid, parent: Number(statOf(pid)[1]) }));
  const below = (top: number): number[] =>
    parents.filter(({ parent }) => parent === top).flatMap(({ pid }) => [pid, ...below(pid)]);
  return below(root);
}

/** User and system time of these processes and of all that they have started, ended or not. */
export function cpuSecondsOf(...roots: number[]): number {
  const ticks = roots
    .flatMap((root) => [root, ...descendantsOf(root)])
    .flatMap((pid) => statOf(pid).slice(11, 15));
  return ticks.reduce((sum, count) => sum + Number(count), 0) / TICKS_PER_SECOND;
}

const PAGE_BYTES = 4096;

export const residentBytesOf = (pid: number): number => Number(statOf(pid)[21] ?? 0) * PAGE_BYTES;

export const handlesOf = (pid: number): number => readdirSync(`/proc/${pid}/fd`).length;

export function pidOf({ pid }: ChildProcess): number {
  if (pid === undefined) throw new Error('The process did not start.');
  return pid;
}

/** The first capture of `pattern` in what the process prints from now on. */
export function printedBy(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let text = '';
    const fail = (): void => reject(new Error(`It ended without printing ${pattern}:\n${text}`));
    const look = (chunk: Buffer): void => {
      const found = pattern.exec((text += chunk.toString()))?.[1];
      if (found === undefined) return;
      child.off('exit', fail).stdout?.off('data', look);
      resolve(found);
    };
    child.once('exit', fail).stdout?.on('data', look);
  });
}

/** In bytes, after a full garbage collection. `live` is the heap and its buffers. */
export interface Memory {
  live: number;
  resident: number;
}

export async function memoryOf(server: ChildProcess): Promise<Memory> {
  const answer = printedBy(server, /memory (\{.*\})/);
  server.kill('SIGUSR2');
  return JSON.parse(await answer) as Memory;
}

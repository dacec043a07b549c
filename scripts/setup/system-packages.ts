import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { findProgram } from '#server/platform/tools.ts';
import { run, say } from './shell.ts';

export interface Need {
  /** Completes "needed for ...". */
  purpose: string;
  debian: string[];
  homebrew?: string;
}

function isInstalled(name: string): boolean {
  const { stdout } = spawnSync('dpkg-query', ['-W', '-f=${db:Status-Status}', name], {
    encoding: 'utf8',
  });
  return stdout === 'installed';
}

async function userAgrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !findProgram('sudo')) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [Y/n] `).finally(() => terminal.close());
  return !/^n/i.test(answer);
}

/** Installs as root, asks anyone else, and otherwise prints the one command to run. */
export async function installSystemPackages({ purpose, debian, homebrew }: Need): Promise<boolean> {
  if (!findProgram('apt-get')) {
    const how =
      homebrew && findProgram('brew')
        ? `Run: brew install ${homebrew}`
        : `Install your system's equivalent of: ${debian.join(' ')}`;
    say(`something is missing for ${purpose}. ${how}`);
    return false;
  }

  const missing = debian.filter((name) => !isInstalled(name)).join(' ');
  if (!missing) return true;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !(await userAgrees(`Install ${missing} with sudo, for ${purpose}?`))) {
    say(`for ${purpose}, run: sudo apt-get install ${missing}`);
    return false;
  }

  say(`installing ${missing}, for ${purpose}`);
  const apt = 'DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300';
  const script = `${apt} update; ${apt} install -y --no-install-recommends ${missing} >/dev/null`;
  return isRoot ? run('sh', ['-c', script]) : run('sudo', ['sh', '-c', script]);
}

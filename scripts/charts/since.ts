import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Chart } from '#machines/testing/chart.ts';
import { summaryOf, type ChartChanges } from '../../studio/diagram/changes.ts';
import { describeChart } from '../../studio/diagram/describe.ts';
import type { ChartGraph } from '../../studio/diagram/graph.ts';
import { PROJECT_ROOT } from './folders.ts';

const REGISTRY = 'machines/registry.ts';

/** A mistake in what was asked for. Its message is all that the user needs to see. */
export class UsageError extends Error {}

/** The charts as they were at a commit. They are unpacked elsewhere: the checkout is only read. */
export async function graphsAt(
  repository: string,
  revision: string,
): Promise<{ commit: string; graphs: ChartGraph[] }> {
  const git = (args: string[], complaint: string, env = {}): string => {
    try {
      const options = { cwd: repository, env: { ...process.env, ...env }, stdio: 'pipe' } as const;
      return execFileSync('git', args, options).toString().trim();
    } catch (cause) {
      throw new UsageError(complaint, { cause });
    }
  };
  git(['rev-parse', '--git-dir'], '--since needs git, and a clone with its history.');
  const hash = git(
    ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`],
    `There is no commit "${revision}" here. "git log --oneline" lists the commits.`,
  );
  const unreadable = `Git could not read the commit "${revision}".`;
  const commit = git(['log', '-1', '--format=%h "%s"', hash], unreadable);
  git(
    ['cat-file', '-e', `${hash}:${REGISTRY}`],
    `Commit ${commit} has no ${REGISTRY}, so it has no charts to compare. Choose a later one.`,
  );

  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'footlight-charts-')));
  try {
    const privateIndex = { GIT_INDEX_FILE: join(folder, '.index') };
    git(['read-tree', hash], unreadable, privateIndex);
    git(['checkout-index', '--all', `--prefix=${folder}/`], unreadable, privateIndex);
    symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    return { commit, graphs: await load(folder, commit) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function load(folder: string, commit: string): Promise<ChartGraph[]> {
  try {
    const address = pathToFileURL(join(folder, REGISTRY)).href;
    const { charts } = (await import(address)) as { charts: Chart[] };
    return charts.map(describeChart);
  } catch (cause) {
    const reason = (cause as Error).message.replaceAll(`${folder}/`, '');
    throw new UsageError(`The charts of commit ${commit} do not load: ${reason}`, { cause });
  }
}

const SIGNS = { added: '+', removed: '-', changed: '~' };

export function changesAsText(commit: string, charts: ChartChanges[]): string {
  if (charts.length === 0) return `No chart has changed since ${commit}.`;
  const sections = charts.map(({ kind, graph, changes }) => {
    const heading = `${graph.title} (${graph.id}): ${kind === 'changed' ? '' : `chart ${kind}; `}`;
    const lines = changes.flatMap((change) => [
      `  ${SIGNS[change.kind]} ${change.subject} ${change.words}`,
      ...change.differences.map(
        ({ what, before, after }) =>
          `      ${what}: ${before || '(none)'}  =>  ${after || '(none)'}`,
      ),
    ]);
    return [heading + summaryOf(changes), ...lines].join('\n');
  });
  return [`Since ${commit}`, ...sections].join('\n\n');
}

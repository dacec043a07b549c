import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { movesMoney } from '../../studio/diagram/graph.ts';
import type { Pictures } from './collect.ts';
import { svgOf } from './draw.ts';

/** What docs/charts should hold, by file name. */
export function pictureFiles(pictures: Pictures): Map<string, string> {
  return new Map([
    ['README.md', indexPage(pictures)],
    ['overview.svg', svgOf(pictures.overview.diagram)],
    ...pictures.charts.map(({ graph, diagram }) => [`${graph.id}.svg`, svgOf(diagram)] as const),
  ]);
}

function indexPage({ charts }: Pictures): string {
  const rows = charts.map(({ graph }) => {
    const cells = [
      `[${graph.title}](${graph.id}.svg)`,
      graph.area,
      graph.side === 'server' ? 'server' : 'browser',
      `${graph.states[0]?.description}${movesMoney(graph) ? ' **Moves money.**' : ''}`,
    ];
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  });
  return `# Statecharts

\`npm run charts\` draws this folder from the charts that ship, and \`npm test\` fails when it is
out of date. To search the charts or step through them, see
[Reviewing the statecharts](../product-owners.md).

| Chart | Area | Runs in | What it does |
| --- | --- | --- | --- |
${rows.join('\n')}

![Which chart starts and talks to which](overview.svg)
`;
}

/** The names of the files that are missing, different or left over from a removed chart. */
export function staleFiles(folder: string, files: Map<string, string>): string[] {
  const present = existsSync(folder) ? readdirSync(folder) : [];
  // Git may check text out with Windows line ends.
  const read = (name: string): string =>
    readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n');
  return [
    ...[...files.keys()].filter(
      (name) => !present.includes(name) || read(name) !== files.get(name),
    ),
    ...present.filter((name) => name.endsWith('.svg') && !files.has(name)),
  ];
}

/** Brings the folder up to date, and returns the names of the files that this touched. */
export function refreshFiles(folder: string, files: Map<string, string>): string[] {
  const stale = staleFiles(folder, files);
  mkdirSync(folder, { recursive: true });
  for (const name of stale) {
    const content = files.get(name);
    if (content === undefined) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), content);
  }
  return stale;
}

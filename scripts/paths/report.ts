import { readFile } from 'node:fs/promises';
import type { Chart } from '#machines/testing/chart.ts';
import type { Coverage } from '#machines/testing/coverage.ts';
import type { Verdict } from '#machines/testing/harness.ts';
import { studioLink, type Problem } from '#machines/testing/problem.ts';
import { scenarioOf } from '#machines/testing/scenarios.ts';
import type { Position, Walk } from '#machines/testing/walker.ts';
import { escapeXml as escape } from '../../studio/diagram/shapes.ts';
import { renderSvg, type Marks } from '../charts/draw.ts';

/** One chart in a report, from actors or from the browser. */
export interface Result extends Pick<
  Verdict,
  'chart' | 'totals' | 'covered' | 'problems' | 'paths'
> {
  /** Transitions that nobody can cause in a browser, with the reason. */
  excused?: Record<string, string>;
}

export const MEASURES = {
  states: 'states',
  transitions: 'transitions',
  outcomes: 'guard outcomes',
};
export const measures = Object.keys(MEASURES) as (keyof Coverage)[];

/** The rows of paths.json. */
export function summaryOf(results: Result[]): Record<string, unknown>[] {
  return results.map(({ chart, totals, covered, paths, problems, excused }) => ({
    machine: chart.id,
    states: totals.states.length,
    statesCovered: covered.states.length,
    transitions: totals.transitions.length,
    transitionsCovered: covered.transitions.length,
    guardOutcomes: totals.outcomes.length,
    guardOutcomesCovered: covered.outcomes.length,
    paths: paths.length,
    problems: problems.map(({ message }) => message),
    excused,
  }));
}

const link = (chart: Chart, walk: Walk): string =>
  `<a href="${escape(studioLink(chart.id, walk))}">Open in the studio</a>`;

function rowOf(heading: string, results: Result[]): string {
  const sum = (of: (result: Result) => readonly unknown[]): number => results.flatMap(of).length;
  const shares = measures.map((key) => {
    const [part, whole] = [sum(({ covered }) => covered[key]), sum(({ totals }) => totals[key])];
    return `<td class="${part === whole ? 'good' : ''}">${part} of ${whole}</td>`;
  });
  const problems = sum((result) => result.problems);
  const verdict =
    problems === 0 ? '<td class="good">✓ Passed</td>' : `<td class="bad">✗ ${problems} to fix</td>`;
  return `<tr><th scope="row">${heading}</th>${verdict}${shares.join('')}<td>${sum(({ paths }) => paths)}</td></tr>`;
}

function problemItem(chart: Chart, { message, walk }: Problem): string {
  const path = walk
    ? `<pre>${escape([walk.input, ...walk.steps].join(' → '))}\n${link(chart, walk)}</pre>`
    : '';
  return `<li><span class="bad">${escape(message)}</span>${path}</li>`;
}

function pathItem(chart: Chart, path: Position, index: number): string {
  const { title, walk, lines } = scenarioOf(chart, path);
  const text = lines.map(([keyword, words]) => `<b>${keyword.padStart(5)}</b> ${escape(words)}`);
  return `<details><summary>${index + 1}. ${escape(title)}</summary><pre>${text.join('\n')}\n\n${link(chart, walk)}</pre></details>`;
}

async function sectionOf({
  chart,
  totals,
  covered,
  problems,
  paths,
  excused = {},
}: Result): Promise<string> {
  const met = new Set([...covered.states, ...covered.transitions]);
  const marks: Marks = Object.fromEntries(
    [...totals.states, ...totals.transitions]
      .filter((id) => !excused[id])
      .map((id) => [id, met.has(id) ? 'covered' : 'missed']),
  );
  const excuses = Object.entries(excused).map(
    ([id, why]) => `<li><code>${escape(id)}</code>: ${escape(why)}</li>`,
  );
  return `<section id="${escape(chart.id)}">
<h2>${escape(chart.title)} <small>${escape(chart.id)}, ${chart.side}</small></h2>
${problems.length > 0 ? `<ul>${problems.map((problem) => problemItem(chart, problem)).join('\n')}</ul>` : ''}
<figure class="scrolls" tabindex="0">${await renderSvg(chart, { marks })}</figure>
${excuses.length > 0 ? `<h3>Nobody can cause these</h3><ul>${excuses.join('\n')}</ul>` : ''}
<details><summary>Paths (${paths.length})</summary>${paths.map((path, index) => pathItem(chart, path, index)).join('\n')}</details>
</section>`;
}

/** One self-contained page, with the coverage painted on each diagram. */
export async function pageOf(title: string, results: Result[]): Promise<string> {
  const css = await readFile(new URL('report.css', import.meta.url), 'utf8');
  const headings = ['Chart', 'Result', 'States', 'Transitions', 'Guard outcomes', 'Paths'];
  const rows = results.map((result) =>
    rowOf(`<a href="#${escape(result.chart.id)}">${escape(result.chart.title)}</a>`, [result]),
  );
  const sections = await Promise.all(results.map(sectionOf));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${css}</style>
<main>
<h1>${escape(title)}</h1>
<p class="quiet">Totals come from each chart's definition. Studio links open while <code>npm start</code> runs.</p>
<div class="scrolls" tabindex="0"><table>
<thead><tr>${headings.map((heading) => `<th scope="col">${heading}</th>`).join('')}</tr></thead>
<tbody>${rows.join('\n')}</tbody>
<tfoot>${rowOf('All', results)}</tfoot>
</table></div>
${sections.join('\n')}
</main>
</html>`;
}

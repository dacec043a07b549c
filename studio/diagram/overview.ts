import type { Chart } from '#machines/testing/chart.ts';
import { childChartOf } from './describe.ts';
import type { Sketch, SketchLink, SketchNode } from './diagram.ts';
import { typeset, type Paragraph } from './text.ts';

/** How a chart stands to the others, and to parties such as the API. */
export interface Relations {
  id: string;
  title: string;
  side: Chart['side'];
  description: string;
  starts: string[];
  /** By chart id or party. */
  talksTo: Record<string, string>;
}

export function relationsOf(chart: Chart): Relations {
  const children = Object.keys(chart.machine.implementations.actors).flatMap(
    (source) => childChartOf(chart, source) ?? [],
  );
  return {
    id: chart.id,
    title: chart.title,
    side: chart.side,
    description: chart.machine.root.description ?? '',
    starts: [...new Set([...(chart.starts ?? []), ...children])],
    talksTo: chart.talksTo ?? {},
  };
}

/**
 * Which actor starts and talks to which. Starting is drawn, and gives a tree. Talking is listed in
 * the boxes: as arrows it would hide everything else.
 */
export function sketchOverview(all: Relations[]): Sketch {
  const titleOf = (party: string): string => all.find(({ id }) => id === party)?.title ?? party;
  const nodeOf = ({ id, title, side, talksTo }: Relations): SketchNode => {
    const parties = Object.keys(talksTo).map(titleOf).join(', ');
    const paragraphs: Paragraph[] = [{ spans: [{ text: title, style: 'name' }] }];
    if (parties) paragraphs.push({ icon: 'call', spans: [{ text: parties, style: 'plain' }] });
    const text = typeset([{ paragraphs }], { maxWidth: 190, padX: 11, padY: 7 });
    return { id, shape: side === 'server' ? 'final' : 'state', text, children: [] };
  };

  // Whoever starts a chart comes before it, and the largest family comes first.
  const startersOf = (chart: Relations): Relations[] =>
    all.filter(({ id, starts }) => id !== chart.id && starts.includes(chart.id));
  const ordered = new Set<Relations>();
  const bySize = all.toSorted((a, b) => b.starts.length - a.starts.length);
  for (let passes = all.length; passes > 0; passes--) {
    for (const chart of bySize) {
      if (startersOf(chart).every((starter) => ordered.has(starter))) ordered.add(chart);
    }
  }

  const title = 'Who starts and talks to whom';
  const heading: Paragraph[] = [{ spans: [{ text: title, style: 'title' }] }];
  return {
    title,
    meanings: {
      state: 'Runs in the browser',
      final: 'Runs on the server',
      plain: 'Starts',
      call: 'Talks to',
    },
    root: {
      id: 'the overview',
      shape: 'sheet',
      text: typeset([{ paragraphs: heading }], { maxWidth: 640, padX: 12, padY: 6 }),
      children: [...new Set([...ordered, ...all])].map(nodeOf),
    },
    links: all.flatMap((chart) =>
      startersOf(chart).map(({ id }): SketchLink => ({ from: id, to: chart.id, style: 'plain' })),
    ),
  };
}

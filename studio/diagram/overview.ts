import type { Chart } from '#machines/testing/chart.ts';
import { childChartOf } from './describe.ts';
import type { Sketch, SketchLink, SketchNode } from './diagram.ts';
import { typeset, type Block, type Paragraph } from './text.ts';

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

const block = (maxWidth: number, paragraphs: Paragraph[]): Block =>
  typeset([{ paragraphs }], { maxWidth, padX: 10, padY: 6 });

/**
 * Which actor starts and talks to which. Nearly all of them talk to the API, so parties that are
 * not charts are listed in the boxes: as arrows they would hide everything else.
 */
export function sketchOverview(all: Relations[]): Sketch {
  const ids = all.map(({ id }) => id);
  const links = all.flatMap(({ id: from, starts, talksTo }) =>
    ids.flatMap((to): SketchLink[] => {
      const about = talksTo[to];
      if (to === from || (!starts.includes(to) && about === undefined)) return [];
      const label = about ? block(150, [{ spans: [{ text: about, style: 'plain' }] }]) : undefined;
      return [{ from, to, style: starts.includes(to) ? 'plain' : 'dashed', label }];
    }),
  );

  const nodeOf = ({ id, title, side, talksTo }: Relations): SketchNode => ({
    id,
    shape: side === 'server' ? 'final' : 'state',
    children: [],
    text: block(200, [
      { spans: [{ text: title, style: 'name' }] },
      ...Object.keys(talksTo)
        .filter((party) => !ids.includes(party))
        .map((party): Paragraph => ({ icon: 'call', spans: [{ text: party, style: 'plain' }] })),
    ]),
  });

  // Whoever starts a chart comes before it.
  const roots = all.filter(({ id }) => !all.some(({ starts }) => starts.includes(id)));
  const ordered = new Set(roots.filter(({ side }) => side === 'client'));
  for (const { starts } of ordered) {
    for (const chart of all) if (starts.includes(chart.id)) ordered.add(chart);
  }

  const title = 'Who starts and talks to whom';
  return {
    title,
    meanings: {
      state: 'Runs in the browser',
      final: 'Runs on the server',
      plain: 'Starts',
      dashed: 'Talks to',
      call: 'Outside party that it talks to',
    },
    root: {
      id: 'the overview',
      shape: 'sheet',
      text: block(640, [{ spans: [{ text: title, style: 'title' }] }]),
      children: [...new Set([...ordered, ...all])].map(nodeOf),
    },
    links,
  };
}

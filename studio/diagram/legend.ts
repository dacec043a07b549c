import type { Diagram, Shape } from './diagram.ts';
import { arrowLine, badge, frame, icon, textLine, type Mark } from './shapes.ts';
import { widthOf, type Icon } from './text.ts';

const SHAPE_WORDS: Partial<Record<Shape, string>> = {
  start: 'Starts here',
  state: 'State',
  final: 'Final state',
  group: 'Group of states',
  region: 'Runs beside the other parts',
};

const ICON_WORDS: Record<Icon, string> = {
  event: 'Something happens',
  success: 'Success',
  failure: 'Failure',
  delay: 'Time passes',
  automatic: 'Automatic',
  call: 'Runs during the state',
  money: 'Moves money',
};

export const MARK_WORDS: Record<Mark, string> = {
  covered: 'Covered',
  missed: 'Not covered',
  added: 'Added',
  removed: 'Removed',
  changed: 'Changed',
};

const SAMPLE_WIDTH = 26;
const ROW_HEIGHT = 24;

export interface LegendEntry {
  /** SVG that fills 26 × 16. */
  sample: string;
  words: string;
}

/** Explains only the signs that this picture uses. */
export function legendOf(diagram: Diagram, marks: Mark[]): LegendEntry[] {
  const { boxes, arrows, meanings = SHAPE_WORDS } = diagram;
  const blocks = [...boxes.map(({ text }) => text), ...arrows.flatMap(({ label }) => label ?? [])];
  const icons = blocks.flatMap(({ rows }) => rows.flatMap(({ lines }) => lines.map((l) => l.icon)));
  const entries: LegendEntry[] = [];

  for (const [kind, words] of Object.entries(meanings)) {
    const box = boxes.find(({ shape }) => shape === kind);
    if (box) {
      const area =
        kind === 'start'
          ? { x: 12, y: 2, width: 12, height: 12 }
          : { x: 1, y: 0, width: 24, height: 16 };
      const sample = frame(box.shape, area).replace(/rx="(10|7)"/g, 'rx="3"');
      entries.push({ sample: `<g class="${kind}">${sample}</g>`, words });
    } else if (arrows.some(({ style }) => style === kind)) {
      const line = arrowLine({ points: [0, 26].map((x) => ({ x, y: 8 })) });
      entries.push({ sample: `<g class="arrow ${kind}">${line}</g>`, words });
    }
  }
  const iconWords = { ...ICON_WORDS, call: diagram.meanings?.call ?? ICON_WORDS.call };
  for (const [name, words] of Object.entries(iconWords) as [Icon, string][]) {
    if (icons.includes(name)) entries.push({ sample: icon(name, { x: 13, y: 2 }), words });
  }
  for (const [mark, words] of Object.entries(MARK_WORDS) as [Mark, string][]) {
    if (!marks.includes(mark)) continue;
    entries.push({ sample: `<g class="${mark}">${badge(mark, { x: 17, y: 8 })}</g>`, words });
  }
  return entries;
}

/** Sets a legend in rows no wider than `width`. */
export function drawLegend(entries: LegendEntry[], width: number): { svg: string; height: number } {
  let [x, y] = [0, 0];
  const parts = entries.map(({ sample, words }) => {
    const span = { text: words, style: 'plain' } as const;
    const entryWidth = Math.ceil(SAMPLE_WIDTH + 6 + widthOf(span));
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + ROW_HEIGHT];
    const label = textLine({ x: SAMPLE_WIDTH + 6, y: 12, spans: [span] }, { x: 0, y: 0 });
    const entry = `<g transform="translate(${x} ${y})">${sample}${label}</g>`;
    x += entryWidth + 12;
    return entry;
  });
  return { svg: parts.join('\n'), height: y + ROW_HEIGHT };
}

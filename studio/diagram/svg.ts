import type { Arrow, Box, Diagram, Point } from './diagram.ts';
import { drawLegend, legendOf } from './legend.ts';
import { arrowLine, badge, escapeXml, frame, rectangle, textLine, type Mark } from './shapes.ts';
import type { Block } from './text.ts';

/** By the id of a state or a transition. */
export type Marks = Record<string, Mark>;

const MARGIN = 12;
/** An arrow that stands for several transitions shows the first of these that one of them has. */
const URGENCY: Mark[] = ['missed', 'changed', 'added', 'removed', 'covered'];

const classes = (...names: (string | undefined)[]): string => names.filter(Boolean).join(' ');

/** The rows of a block. Those of transitions can be marked and selected. */
function drawRows(block: Block, origin: Point, width: number, marks: Marks): string {
  return block.rows
    .map(({ id, y, height, lines }) => {
      const text = lines.map((line) => textLine(line, origin)).join('');
      if (id === undefined) return text;
      const mark = marks[id];
      const area = { x: origin.x + 4, y: origin.y + y + 2, width: width - 8, height: height - 4 };
      const sign = mark ? badge(mark, { x: origin.x + width + 1, y: area.y + 9 }) : '';
      const content = rectangle(area, 'row', 5) + text + sign;
      return `<g class="${classes('transition', mark)}" data-id="${escapeXml(id)}">${content}</g>`;
    })
    .join('');
}

function drawBox(box: Box, marks: Marks): string {
  const { id, shape, text } = box;
  const mark = shape === 'sheet' ? undefined : marks[id];
  const slack = shape === 'anywhere' ? Math.round((box.height - text.height) / 2) : 0;
  const origin = { x: box.x + box.textX, y: box.y + slack };
  const isLeaf = shape === 'state' || shape === 'final';
  const rules = (isLeaf ? text.rows.slice(1) : []).map(
    ({ y }) => `<path class="rule" d="M${box.x + 8} ${box.y + y}h${box.width - 16}"/>`,
  );
  const heading = { ...text, rows: text.rows.filter((row) => row.id === undefined) };
  const stays = { ...text, rows: text.rows.filter((row) => row.id !== undefined) };
  const identity = shape === 'start' || shape === 'anywhere' ? '' : ` data-id="${escapeXml(id)}"`;
  const sign = mark ? badge(mark, { x: box.x + box.width - 3, y: box.y + 3 }) : '';
  const body = frame(shape, box) + rules.join('') + drawRows(heading, origin, 0, marks) + sign;
  const rows = drawRows(stays, origin, isLeaf ? box.width : text.width, marks);
  return `<g class="${classes('box', shape, mark)}"${identity}>${body}</g>${rows}`;
}

function drawArrow(arrow: Arrow, marks: Marks): string {
  const ids = arrow.label?.rows.flatMap(({ id }) => id ?? []) ?? [];
  const mark = URGENCY.find((candidate) => ids.some((id) => marks[id] === candidate));
  const stands = ids.length > 0 ? ` data-ids="${escapeXml(JSON.stringify(ids))}"` : '';
  return `<g class="${classes('arrow', arrow.style, mark)}"${stands}>${arrowLine(arrow)}</g>`;
}

function drawLabel({ label, style }: Arrow, marks: Marks): string[] {
  if (!label) return [];
  const rows = drawRows(label, label, label.width, marks);
  return [`<g class="label ${style}">${rectangle(label, 'plate', 6)}${rows}</g>`];
}

/** The elements of a picture, for a page that supplies the `<svg>` and diagram.css. */
export function drawElements({ boxes, arrows }: Diagram, marks: Marks = {}): string {
  return [
    ...boxes.map((box) => drawBox(box, marks)),
    ...arrows.map((arrow) => drawArrow(arrow, marks)),
    ...arrows.flatMap((arrow) => drawLabel(arrow, marks)),
  ].join('\n');
}

/** A complete SVG file, with its styles and a legend. */
export function drawFile(diagram: Diagram, css: string, marks: Marks = {}): string {
  const legend = drawLegend(legendOf(diagram, Object.values(marks)), diagram.width - 2 * MARGIN);
  const [width, height] = [diagram.width + 2 * MARGIN, diagram.height + legend.height + 4 * MARGIN];
  const size = `width="${width}" height="${height}" viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" class="diagram" role="img" ${size}>`,
    `<title>${escapeXml(diagram.title)}</title>`,
    `<style>${css}</style>`,
    rectangle({ x: -MARGIN, y: -MARGIN, width, height }, 'paper'),
    drawElements(diagram, marks),
    `<path class="rule" d="M${MARGIN} ${diagram.height + MARGIN / 2}H${diagram.width - MARGIN}"/>`,
    `<g transform="translate(${MARGIN} ${diagram.height + 2 * MARGIN})">\n${legend.svg}\n</g>`,
    '</svg>\n',
  ].join('\n');
}

import type { ELK } from 'elkjs/lib/elk-api.js';
import {
  moved,
  overlap,
  segmentsOf,
  type Diagram,
  type Drawing,
  type Size,
  type Sketch,
  type SketchLink,
  type SketchNode,
} from './diagram.ts';
import { arrange, GROUP_PADDING, leafSize } from './layered.ts';

/** The picture should be readable on a screen of about this size. */
const SCREEN: Size = { width: 1150, height: 900 };
const REGION_GAP = 14;

const idsIn = (nodes: SketchNode[]): string[] =>
  nodes.flatMap((node) => [node.id, ...idsIn(node.children)]);

/** Gives everything in a sketch its place. The same sketch always gives the same diagram. */
export async function layOut(elk: ELK, { root, links, ...about }: Sketch): Promise<Diagram> {
  const isClosed = (group: SketchNode): boolean => {
    const inside = idsIn(group.children);
    return links.every(({ from, to }) => inside.includes(from) === inside.includes(to));
  };

  /** A group that no arrow enters is drawn alone, which gives far tidier pictures. */
  async function drawClosed({ children, ...group }: SketchNode): Promise<Drawing> {
    if (children.length === 0) {
      const size = leafSize({ ...group, children });
      return { ...size, boxes: [{ ...group, ...size, x: 0, y: 0, textX: 0 }], arrows: [] };
    }
    const drawn = new Map<string, Drawing>();
    const open: SketchNode[] = [];
    for (const queue = [...children]; queue.length > 0;) {
      for (const node of queue.splice(0)) {
        open.push(node);
        const isGroup = node.children.length > 0 || node.shape === 'region';
        if (isGroup && isClosed(node)) drawn.set(node.id, await drawClosed(node));
        else queue.push(...node.children);
      }
    }
    const own = links.filter(({ from }) => open.some(({ id }) => id === from));
    const content =
      own.length === 0 && drawn.size === children.length
        ? tile([...drawn.values()])
        : await bestArrangement(elk, children, own, drawn);

    const isSheet = group.shape === 'sheet';
    const width = Math.max(content.width + 2 * GROUP_PADDING, group.text.width);
    const top = group.text.height + (isSheet ? GROUP_PADDING : GROUP_PADDING / 2);
    const size = { width, height: top + content.height + GROUP_PADDING };
    const { boxes, arrows } = moved(content, {
      x: Math.round((width - content.width) / 2),
      y: top,
    });
    return { ...size, boxes: [{ ...group, ...size, x: 0, y: 0, textX: 0 }, ...boxes], arrows };
  }

  return { ...about, ...(await drawClosed(root)) };
}

/** Tries the plain arrangement first, and others only when it is tangled or too wide. */
async function bestArrangement(
  elk: ELK,
  nodes: SketchNode[],
  links: SketchLink[],
  drawn: Map<string, Drawing>,
): Promise<Drawing> {
  const written = idsIn(nodes);
  const plain = await arrange(elk, { nodes, links, drawn, direction: 'DOWN', order: written });
  const isTangled = crossingsIn(plain) > 0;
  const candidates = [plain];
  const orders = isTangled ? [written, orderByDistance(nodes, links)] : [written];
  for (const order of orders) {
    for (const direction of ['DOWN', 'RIGHT'] as const) {
      const isWorthTrying = direction === 'DOWN' ? order !== written : shrinkage(plain) > 1;
      if (isWorthTrying)
        candidates.push(await arrange(elk, { nodes, links, drawn, direction, order }));
    }
  }
  return candidates.reduce((best, next) => (costOf(next) < costOf(best) ? next : best));
}

/** Orders each group's children by the number of steps from its first state. */
function orderByDistance(nodes: SketchNode[], links: SketchLink[]): string[] {
  const leadsTo = (a: SketchNode, b: SketchNode): boolean =>
    links.some(({ from, to }) => idsIn([a]).includes(from) && idsIn([b]).includes(to));
  const sources = nodes.filter(({ shape }) => shape === 'start' || shape === 'anywhere');
  const queue = new Set(nodes.slice(0, 1));
  for (const node of queue) for (const next of nodes) if (leadsTo(node, next)) queue.add(next);
  return [...new Set([...sources, ...queue, ...nodes])].flatMap((node) => [
    node.id,
    ...orderByDistance(node.children, links),
  ]);
}

/** How many times too large a drawing is for the screen. Scrolling down hurts less than sideways. */
function shrinkage({ width, height }: Size): number {
  return Math.max(width / SCREEN.width, height / SCREEN.height / 1.5);
}

function crossingsIn({ arrows }: Drawing): number {
  const segments = arrows.flatMap(segmentsOf);
  const upright = segments.filter(({ width }) => width === 0);
  const level = segments.filter(({ height }) => height === 0);
  return upright.reduce((sum, a) => sum + level.filter((b) => overlap(a, b)).length, 0);
}

function costOf(drawing: Drawing): number {
  const ink = drawing.arrows.flatMap(segmentsOf).reduce((sum, s) => sum + s.width + s.height, 0);
  // A reader looks for the start at the top.
  const startY = drawing.boxes.find(({ shape }) => shape === 'start')?.y ?? 0;
  return 12 * Math.max(1, shrinkage(drawing)) + crossingsIn(drawing) + ink / 800 + startY / 200;
}

/** Sets the parts of a parallel state in rows, choosing the row length that fits the screen best. */
function tile(parts: Drawing[]): Drawing {
  const widths = parts.map((_, index) =>
    parts.slice(0, index + 1).reduce((sum, { width }) => sum + width + REGION_GAP, 0),
  );
  return widths
    .map((limit) => tileWithin(parts, limit))
    .reduce((best, next) => (shrinkage(next) <= Math.max(1, shrinkage(best)) ? next : best));
}

function tileWithin(parts: Drawing[], limit: number): Drawing {
  const widthOf = (row: Drawing[]): number =>
    row.reduce((sum, { width }) => sum + width + REGION_GAP, -REGION_GAP);
  const rows: Drawing[][] = [];
  for (const part of parts) {
    const row = rows.at(-1);
    if (row && widthOf([...row, part]) <= limit) row.push(part);
    else rows.push([part]);
  }

  const tiled: Drawing = {
    width: Math.max(...rows.map(widthOf)),
    height: 0,
    boxes: [],
    arrows: [],
  };
  let y = 0;
  for (const row of rows) {
    const height = Math.max(...row.map((part) => part.height));
    const spare = Math.floor((tiled.width - widthOf(row)) / row.length);
    let x = 0;
    for (const part of row) {
      const { boxes, arrows } = moved(part, { x: x + Math.floor(spare / 2), y });
      const width = part.width + spare;
      // The frame grows to fill its cell; what is inside stays in the middle.
      tiled.boxes.push(...boxes.map((box, index) => (index ? box : { ...box, x, width, height })));
      tiled.arrows.push(...arrows);
      x += width + REGION_GAP;
    }
    y += height + REGION_GAP;
  }
  return { ...tiled, height: y - REGION_GAP };
}

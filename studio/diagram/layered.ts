import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js';
import {
  moved,
  overlap,
  segmentsOf,
  type Arrow,
  type Box,
  type Drawing,
  type Size,
  type SketchLink,
  type SketchNode,
} from './diagram.ts';

export const GROUP_PADDING = 16;
const START_SIZE = 14;
const MIN_STATE_WIDTH = 110;
const TEXT_CLEARANCE = 6;
const CORNER_ROOM = 16;
const PORT_GAP = 14;

/** The children of one group, and how to arrange them. */
export interface Arrangement {
  nodes: SketchNode[];
  links: SketchLink[];
  /** Groups that no arrow enters are already drawn, and are placed as one piece. */
  drawn: Map<string, Drawing>;
  direction: 'DOWN' | 'RIGHT';
  /** Every node's id, in the order that the flow should follow. */
  order: string[];
}

const SPACING = {
  'elk.spacing.nodeNode': '28',
  'elk.spacing.edgeNode': '16',
  'elk.spacing.edgeEdge': '12',
  'elk.spacing.componentComponent': '28',
  'elk.layered.spacing.nodeNodeBetweenLayers': '20',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '10',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  // Lets an arrow meet a box wherever that keeps it straight.
  'elk.layered.nodePlacement.networkSimplex.nodeFlexibility.default': 'PORT_POSITION',
  'elk.spacing.portsSurrounding': `[top=${CORNER_ROOM},left=${CORNER_ROOM},bottom=${CORNER_ROOM},right=${CORNER_ROOM}]`,
  'elk.spacing.portPort': String(PORT_GAP),
};

/** Keeps a choice's alternatives in the order written. elkjs fails with this on nested graphs. */
const FLAT = { 'elk.layered.considerModelOrder.strategy': 'PREFER_EDGES' };
const NESTED = { 'elk.hierarchyHandling': 'INCLUDE_CHILDREN' };

export function leafSize({ shape, text }: SketchNode): Size {
  if (shape === 'start') return { width: START_SIZE, height: START_SIZE };
  return { width: Math.max(text.width, MIN_STATE_WIDTH), height: text.height };
}

/** Places nodes in layers with elkjs, and keeps arrows off the headings of groups. */
export async function arrange(elk: ELK, arrangement: Arrangement): Promise<Drawing> {
  const margins = new Map<string, number>();
  for (let attempt = 1; ; attempt++) {
    const drawing = await run(elk, arrangement, margins);
    const crowded = drawing.boxes.filter((box) => !placeHeading(box, drawing.arrows));
    if (crowded.length === 0 || attempt === 3) return drawing;
    for (const box of crowded) {
      const firstArrowX = Math.min(box.x + box.width, ...obstacles(box, drawing.arrows));
      const missing = box.x + box.text.width + TEXT_CLEARANCE - firstArrowX;
      margins.set(box.id, (margins.get(box.id) ?? 0) + missing);
    }
  }
}

/** Where arrows cross the band at the top of a group, from left to right. */
function obstacles(box: Box, arrows: Arrow[]): number[] {
  const band = { ...box, height: box.text.height };
  return arrows
    .flatMap(segmentsOf)
    .filter((segment) => overlap(segment, band))
    .flatMap(({ x, width }) => [x, x + width])
    .sort((a, b) => a - b);
}

/** Moves a group's heading into the first gap between arrows that is wide enough. */
function placeHeading(box: Box, arrows: Arrow[]): boolean {
  if (box.shape !== 'group' && box.shape !== 'region') return true;
  let left = box.x;
  for (const right of [...obstacles(box, arrows), box.x + box.width]) {
    if (right - left >= box.text.width) {
      box.textX = left - box.x;
      return true;
    }
    left = right;
  }
  return false;
}

async function run(
  elk: ELK,
  { nodes, links, drawn, direction, order }: Arrangement,
  margins: Map<string, number>,
): Promise<Drawing> {
  // Turning the ways back around ourselves keeps the first state on top; elkjs would pick freely.
  const isWayBack = ({ from, to }: SketchLink): boolean => order.indexOf(from) > order.indexOf(to);
  /** The length that a box's sides need: elkjs lets arrows miss a box that is too small. */
  const sideFor = (id: string): number => {
    const ends = links.filter(({ from, to }) => from === id || to === id);
    const leaving = ends.filter((link) => (link.from === id) !== isWayBack(link)).length;
    return 2 * CORNER_ROOM + PORT_GAP * (Math.max(leaving, ends.length - leaving) - 1);
  };
  const toElk = (node: SketchNode): ElkNode => {
    const whole = drawn.get(node.id);
    if (whole || node.children.length === 0) {
      const { width, height } = whole ?? leafSize(node);
      const side = node.shape === 'start' ? 0 : sideFor(node.id);
      const size =
        direction === 'DOWN'
          ? { width: Math.max(width, side), height }
          : { width, height: Math.max(height, side) };
      // Of several unconnected pieces, the one with the first node comes first.
      return {
        id: node.id,
        ...size,
        layoutOptions: { 'elk.priority': node === nodes[0] ? '1' : '0' },
      };
    }
    const top = node.text.height + GROUP_PADDING / 2;
    const left = GROUP_PADDING + (margins.get(node.id) ?? 0);
    return {
      id: node.id,
      children: node.children.map(toElk),
      layoutOptions: {
        ...SPACING,
        'elk.padding': `[top=${top},left=${left},bottom=${GROUP_PADDING},right=${GROUP_PADDING}]`,
      },
    };
  };
  const edges = links.map((link, index): ElkExtendedEdge => {
    const [source, target] = isWayBack(link) ? [link.to, link.from] : [link.from, link.to];
    const { label } = link;
    const layoutOptions = {
      'elk.edgeLabels.inline': 'true',
      // Near the state that the arrow leaves, which is where a reader looks for it.
      'elk.layered.edgeLabels.centerLabelPlacementStrategy': isWayBack(link)
        ? 'HEAD_LAYER'
        : 'TAIL_LAYER',
    };
    return {
      id: `link ${index}`,
      sources: [source],
      targets: [target],
      labels: label ? [{ text: '-', width: label.width, height: label.height, layoutOptions }] : [],
    };
  });

  const result = await elk.layout<ElkNode>({
    id: 'the whole',
    children: nodes.map(toElk),
    edges,
    layoutOptions: {
      ...SPACING,
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.aspectRatio': '1',
      ...(nodes.every(({ id, children }) => drawn.has(id) || children.length === 0)
        ? FLAT
        : NESTED),
      'elk.padding': '[top=0,left=0,bottom=0,right=0]',
      'elk.json.edgeCoords': 'ROOT',
      'elk.json.shapeCoords': 'ROOT',
    },
  });

  const whole = (value = 0): number => Math.round(value);
  const drawing: Drawing = {
    width: whole(result.width),
    height: whole(result.height),
    boxes: [],
    arrows: [],
  };
  const collect = ({ children, ...node }: SketchNode, siblings: ElkNode[] = []): void => {
    const placed = siblings.find(({ id }) => id === node.id);
    const at = { x: whole(placed?.x), y: whole(placed?.y) };
    const piece = drawn.get(node.id);
    if (piece) {
      const { boxes, arrows } = moved(piece, at);
      drawing.boxes.push(...boxes);
      drawing.arrows.push(...arrows);
      return;
    }
    const size = { width: whole(placed?.width), height: whole(placed?.height) };
    drawing.boxes.push({ ...node, ...at, ...size, textX: 0 });
    for (const child of children) collect(child, placed?.children);
  };
  for (const node of nodes) collect(node, result.children);

  links.forEach((link, index) => {
    const edge = result.edges?.find(({ id }) => id === `link ${index}`);
    const points = (edge?.sections ?? [])
      .flatMap((section) => [section.startPoint, ...(section.bendPoints ?? []), section.endPoint])
      .map(({ x, y }) => ({ x: whole(x), y: whole(y) }));
    const [at] = edge?.labels ?? [];
    drawing.arrows.push({
      ...link,
      points: isWayBack(link) ? points.reverse() : points,
      label: link.label && { ...link.label, x: whole(at?.x), y: whole(at?.y) },
    });
  });
  for (const dot of drawing.boxes.filter(({ shape }) => shape === 'start')) {
    centreOnArrow(dot, drawing.arrows);
  }
  return drawing;
}

/** elkjs keeps arrows away from corners, and a start dot is too small for that. */
function centreOnArrow(dot: Box, arrows: Arrow[]): void {
  const [first, second] = arrows.find(({ from }) => from === dot.id)?.points ?? [];
  if (!first || !second) return;
  if (first.x === second.x) dot.x = first.x - dot.width / 2;
  else dot.y = first.y - dot.height / 2;
}

import type { Arrow, Point, Rectangle, Shape } from './diagram.ts';
import { ICON_WIDTH, type Icon, type Line } from './text.ts';

/** What a report says about a state or a transition. Each has a sign as well as a colour. */
export type Mark = 'covered' | 'missed' | 'added' | 'removed' | 'changed';

const CORNER = 8;
const HEAD = { length: 9, halfWidth: 4.5 };

/** Drawn in a 12 × 12 square. Paths, because symbol fonts differ from one computer to the next. */
const ICONS: Record<Icon, string> = {
  event: 'M7 .5 2 7h3.5L5 11.5 10 5H6.5z',
  success: 'M1.5 6.5l3 3 6-7',
  failure: 'M2 2l8 8M10 2l-8 8',
  delay: 'M6 1a5 5 0 1 0 .01 0zM6 3.5V6l2 1.5',
  automatic: 'M2 2l4 4-4 4M6.5 2l4 4-4 4',
  call: 'M1 4h10L8.5 1.5M11 8H1l2.5 2.5',
  money: 'M6 .5a5.5 5.5 0 1 0 .01 0zM3.7 4h4.6M6 4v5',
};

const SIGNS: Record<Mark, string> = {
  covered: 'M-4 0l3 3 5-6',
  missed: 'M0-4.5V1M0 4v.5',
  added: 'M-4 0h8M0-4v8',
  removed: 'M-4 0h8',
  changed: 'M-4.5 1q2.25-4.5 4.5-1t4.5-1',
};

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

export function rectangle({ x, y, width, height }: Rectangle, kind: string, radius = 0): string {
  return `<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`;
}

export function frame(shape: Shape, area: Rectangle): string {
  const { x, y, width, height } = area;
  switch (shape) {
    case 'sheet':
      return '';
    case 'start':
      return rectangle(area, 'dot', width / 2);
    case 'anywhere':
      return rectangle(area, 'frame', 13);
    case 'final': {
      const inner = { x: x + 3.5, y: y + 3.5, width: width - 7, height: height - 7 };
      return rectangle(area, 'frame', 10) + rectangle(inner, 'inner', 7);
    }
    default:
      return rectangle(area, 'frame', 10);
  }
}

export function icon(name: Icon, { x, y }: Point): string {
  return `<path class="icon icon-${name}" transform="translate(${x} ${y})" d="${ICONS[name]}"/>`;
}

export function badge(mark: Mark, { x, y }: Point): string {
  return `<g class="badge" transform="translate(${x} ${y})"><circle r="8"/><path d="${SIGNS[mark]}"/></g>`;
}

export function textLine(line: Line, origin: Point): string {
  const [x, y] = [origin.x + line.x, origin.y + line.y];
  const spans = line.spans.map(
    ({ text, style }) => `<tspan class="t-${style}">${escapeXml(text)}</tspan>`,
  );
  const sign = line.icon ? icon(line.icon, { x: x - ICON_WIDTH, y: y - 10 }) : '';
  return `${sign}<text x="${x}" y="${y}">${spans.join('')}</text>`;
}

/** The point that lies `distance` along the way from one point to another. */
function toward(from: Point, to: Point, distance: number): Point {
  const share = distance / (distanceBetween(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

const distanceBetween = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);
const pair = ({ x, y }: Point): string => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

/** A line with rounded corners and a head. */
export function arrowLine({ points }: Pick<Arrow, 'points'>): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const base = toward(tip, before, HEAD.length);
  const path = points.map((point, index) => {
    const [previous, next] = [points[index - 1], points[index + 1]];
    if (!previous) return `M${pair(point)}`;
    if (!next) return `L${pair(base)}`;
    const room = Math.min(distanceBetween(point, previous), distanceBetween(point, next));
    const radius = Math.min(CORNER, room / 2);
    const [into, outOf] = [toward(point, previous, radius), toward(point, next, radius)];
    return `L${pair(into)}Q${pair(point)} ${pair(outOf)}`;
  });
  const wing = (side: number): Point => ({
    x: base.x + (side * HEAD.halfWidth * (tip.y - base.y)) / HEAD.length,
    y: base.y - (side * HEAD.halfWidth * (tip.x - base.x)) / HEAD.length,
  });
  const head = `M${pair(tip)}L${pair(wing(1))}L${pair(wing(-1))}z`;
  return `<path class="line" d="${path.join('')}"/><path class="head" d="${head}"/>`;
}

import type { Block } from './text.ts';

export type Shape =
  /** The frame of the whole picture, which holds the title. */
  | 'sheet'
  | 'state'
  | 'final'
  | 'group'
  /** One of the parts of a parallel state. */
  | 'region'
  /** The dot that points at the first state. */
  | 'start'
  /** Where the arrows begin that leave from every state of a group. */
  | 'anywhere';

/** What to draw, before anything has a place. */
export interface Sketch {
  title: string;
  /** What the shapes and lines stand for, in a picture that is not a statechart. */
  meanings?: Partial<Record<Shape | SketchLink['style'] | 'call', string>>;
  root: SketchNode;
  links: SketchLink[];
}

export interface SketchNode {
  id: string;
  shape: Shape;
  text: Block;
  /** In reading order: arrows that lead to an earlier node are drawn as the way back. */
  children: SketchNode[];
}

export interface SketchLink {
  from: string;
  to: string;
  style: 'plain' | 'money' | 'dashed';
  /** One row for each transition that the arrow stands for. */
  label?: Block;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

export interface Box extends Rectangle, Omit<SketchNode, 'children'> {
  /** How far the text is moved to the right, out of the way of arrows. */
  textX: number;
}

export interface Arrow extends Omit<SketchLink, 'label'> {
  points: Point[];
  label?: Block & Point;
}

export interface Drawing extends Size {
  /** Parents come before their children. */
  boxes: Box[];
  arrows: Arrow[];
}

/** A laid-out picture. It is plain data, so it can be cached and sent to a browser. */
export type Diagram = Drawing & Pick<Sketch, 'title' | 'meanings'>;

export function moved(drawing: Drawing, by: Point): Drawing {
  const move = <T extends Point>(point: T): T => ({
    ...point,
    x: point.x + by.x,
    y: point.y + by.y,
  });
  return {
    ...drawing,
    boxes: drawing.boxes.map(move),
    arrows: drawing.arrows.map((arrow) => ({
      ...arrow,
      points: arrow.points.map(move),
      label: arrow.label && move(arrow.label),
    })),
  };
}

/** The straight pieces of an arrow, each as a rectangle with no width or no height. */
export function segmentsOf({ points }: Arrow): Rectangle[] {
  return points.slice(1).map((end, index) => {
    const start = points[index] ?? end;
    return {
      x: Math.min(start.x, end.x),
      y: Math.min(start.y, end.y),
      width: Math.abs(end.x - start.x),
      height: Math.abs(end.y - start.y),
    };
  });
}

/** Rectangles that only touch do not overlap. */
export function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The smallest rectangle around these states and transitions. */
export function areaOf({ boxes, arrows }: Diagram, ids: string[]): Rectangle | undefined {
  const lists = ({ rows }: Block): boolean => rows.some(({ id }) => id && ids.includes(id));
  const areas: Rectangle[] = [
    ...boxes.filter(({ id }) => ids.includes(id)),
    ...boxes
      .filter(({ text }) => lists(text))
      .map(({ x, y, textX, text }) => ({ ...text, x: x + textX, y })),
    ...arrows.flatMap(({ label }) => (label && lists(label) ? label : [])),
  ];
  if (areas.length === 0) return undefined;
  const x = Math.min(...areas.map((area) => area.x));
  const y = Math.min(...areas.map((area) => area.y));
  const right = Math.max(...areas.map((area) => area.x + area.width));
  const bottom = Math.max(...areas.map((area) => area.y + area.height));
  return { x, y, width: right - x, height: bottom - y };
}

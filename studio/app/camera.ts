import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import type { Rectangle, Size } from '../diagram/diagram.ts';

const MARGIN = 16;
/** Below this scale the small print is hard to read. */
const READABLE = 0.75;

/** Pans and zooms a picture inside a frame. Mouse, wheel and touch are handled by d3-zoom. */
export interface Camera {
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
  fit(): void;
  /** Fits the picture if it stays readable, and otherwise shows its full width from the top. */
  open(): void;
  /** Moves only if the area is out of sight or too small to read. */
  reveal(area: Rectangle): void;
  release(): void;
}

export function createCamera(frame: HTMLElement, layer: SVGGElement, picture: Size): Camera {
  const target = select(frame);
  const behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent([0.1, 3])
    .clickDistance(5)
    .on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
      layer.setAttribute('transform', transform.toString());
    });
  target.call(behaviour);

  const scaleFor = ({ width, height }: Size): number =>
    Math.min((frame.clientWidth - 2 * MARGIN) / width, (frame.clientHeight - 2 * MARGIN) / height);
  const centre = (area: Rectangle, scale: number): void => {
    // Centres along one axis, but shows no empty space beyond an edge of the picture.
    const offset = (room: number, full: number, start: number, length: number): number => {
      const spare = room - full * scale;
      if (spare >= 2 * MARGIN) return spare / 2;
      const centred = Math.max(MARGIN, (room - length * scale) / 2) - start * scale;
      return Math.min(MARGIN, Math.max(spare - MARGIN, centred));
    };
    const x = offset(frame.clientWidth, picture.width, area.x, area.width);
    const y = offset(frame.clientHeight, picture.height, area.y, area.height);
    behaviour.transform(target, zoomIdentity.translate(x, y).scale(scale));
  };
  const whole = { x: 0, y: 0, width: picture.width, height: picture.height };

  return {
    zoomBy: (factor) => behaviour.scaleBy(target, factor),
    panBy(x, y) {
      const { k } = zoomTransform(frame);
      behaviour.translateBy(target, x / k, y / k);
    },
    fit: () => centre(whole, Math.min(1.15, scaleFor(whole))),
    open() {
      const fitted = scaleFor(whole);
      const fullWidth = Math.min(0.9, scaleFor({ ...whole, height: 1 }));
      centre(whole, fitted >= READABLE ? Math.min(1.15, fitted) : fullWidth);
    },
    reveal(area) {
      const view = zoomTransform(frame);
      const [left, top] = view.apply([area.x, area.y]);
      const [right, bottom] = view.apply([area.x + area.width, area.y + area.height]);
      const isInSight =
        left >= 0 && top >= 0 && right <= frame.clientWidth && bottom <= frame.clientHeight;
      const scale = Math.min(Math.max(view.k, READABLE), scaleFor(area));
      if (!isInSight || view.k < scale * 0.8) centre(area, scale);
    },
    release: () => void target.on('.zoom', null),
  };
}

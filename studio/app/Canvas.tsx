import { Maximize2, Minimize2, Minus, Plus, Scan } from 'lucide-react';
import {
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { areaOf, type Diagram } from '../diagram/diagram.ts';
import { legendOf } from '../diagram/legend.ts';
import { drawElements, type Marks } from '../diagram/svg.ts';
import { createCamera, type Camera } from './camera.ts';

const STEP = 80;
const ZOOM = 1.25;
const KEYS: Record<string, (camera: Camera) => void> = {
  ArrowLeft: (camera) => camera.panBy(STEP, 0),
  ArrowRight: (camera) => camera.panBy(-STEP, 0),
  ArrowUp: (camera) => camera.panBy(0, STEP),
  ArrowDown: (camera) => camera.panBy(0, -STEP),
  '+': (camera) => camera.zoomBy(ZOOM),
  '=': (camera) => camera.zoomBy(ZOOM),
  '-': (camera) => camera.zoomBy(1 / ZOOM),
  '0': (camera) => camera.fit(),
};

/** The ids of the states and transitions to light up, by the reason for it. */
export type Lights = Partial<
  Record<'selected' | 'related' | 'active' | 'open' | 'taken', string[]>
>;

interface CanvasProps {
  diagram: Diagram;
  marks?: Marks;
  lights?: Lights;
  /** What to keep in view. */
  focus?: string[];
  onPick: (id: string) => void;
}

/** A picture that can be panned, zoomed and clicked. The panel beside it says the same in text. */
export function Canvas({
  diagram,
  marks,
  lights = {},
  focus = [],
  onPick,
}: CanvasProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const layer = useRef<SVGGElement>(null);
  const camera = useRef<Camera>(null);
  const [isAlone, setAlone] = useState(false);
  const elements = useMemo(() => ({ __html: drawElements(diagram, marks) }), [diagram, marks]);

  useLayoutEffect(() => {
    if (!frame.current || !layer.current) return;
    const created = createCamera(frame.current, layer.current, diagram);
    created.open();
    camera.current = created;
    return () => created.release();
  }, [diagram, isAlone]);

  const focusKey = focus.join('\n');
  useLayoutEffect(() => {
    const area = areaOf(diagram, focusKey.split('\n'));
    if (area) camera.current?.reveal(area);
  }, [diagram, focusKey]);

  useLayoutEffect(() => {
    for (const element of layer.current?.querySelectorAll<SVGElement>('[data-id], [data-ids]') ??
      []) {
      const ids = JSON.parse(
        element.dataset.ids ?? JSON.stringify([element.dataset.id]),
      ) as string[];
      const reasons = Object.entries(lights).filter(([, lit]) =>
        lit.some((id) => ids.includes(id)),
      );
      element.dataset.lit = reasons.map(([reason]) => reason).join(' ');
    }
  });

  const press = (key: string): void => {
    if (camera.current) KEYS[key]?.(camera.current);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    press(event.key);
  };
  const onClick = ({ target }: MouseEvent): void => {
    const id = (target as Element).closest<SVGElement>('[data-id]')?.dataset.id;
    if (id !== undefined) onPick(id);
  };

  return (
    <div className="canvas" data-alone={isAlone}>
      <div
        ref={frame}
        className="viewport"
        role="application"
        aria-label={`Diagram of ${diagram.title}. Arrow keys move it, plus and minus zoom, 0 fits it.`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <svg className="diagram" aria-hidden>
          <g ref={layer} dangerouslySetInnerHTML={elements} />
        </svg>
      </div>
      <div className="zoom">
        <button aria-label="Zoom in" title="Zoom in (+)" onClick={() => press('+')}>
          <Plus />
        </button>
        <button aria-label="Zoom out" title="Zoom out (-)" onClick={() => press('-')}>
          <Minus />
        </button>
        <button aria-label="Fit to screen" title="Fit to screen (0)" onClick={() => press('0')}>
          <Scan />
        </button>
        <button
          aria-label="Hide the panels"
          title="Hide the panels"
          aria-pressed={isAlone}
          onClick={() => setAlone(!isAlone)}
        >
          {isAlone ? <Minimize2 /> : <Maximize2 />}
        </button>
      </div>
      <ul className="legend" aria-label="Legend" tabIndex={0}>
        {legendOf(diagram, Object.values(marks ?? {})).map(({ sample, words }) => (
          <li key={words}>
            <svg
              className="diagram"
              viewBox="-1 -1 28 18"
              aria-hidden
              dangerouslySetInnerHTML={{ __html: sample }}
            />
            {words}
          </li>
        ))}
      </ul>
    </div>
  );
}

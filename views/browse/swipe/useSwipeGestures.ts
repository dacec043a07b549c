import { useEffect, useEffectEvent, useRef, useState, type DOMAttributes } from 'react';

const DRAG_PX = 60;
const WHEEL_PX = 30;
/** A touchpad sends one flick as a long run of events. */
const WHEEL_PAUSE_MS = 150;
const KEYS: Record<string, 1 | -1> = { ArrowDown: 1, PageDown: 1, ArrowUp: -1, PageUp: -1 };
const HAS_OWN_GESTURES = 'input, textarea, select, [role=menu], [role=listbox]';

/** Under a dialog the feed holds still, or a touch beside it would discard a tip in the making. */
const isOurs = ({ target }: { target: EventTarget | null }): boolean =>
  !document.querySelector('[role=dialog]') && !(target as Element).closest(HAS_OWN_GESTURES);

export interface Gestures {
  /** How far a finger has moved the picture. */
  draggedPx: number;
  handlers: DOMAttributes<HTMLElement>;
}

/** Turns a drag, a wheel and the arrow keys into steps: 1 is on, and -1 is back. */
export function useSwipeGestures(onStep: (by: 1 | -1) => void): Gestures {
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const wheel = useRef({ atMs: 0, px: 0, isSpent: false });
  const draggedPx = drag ? drag.to - drag.from : 0;

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const by = KEYS[event.key];
    if (by && isOurs(event)) onStep(by);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);

  const cancel = (): void => setDrag(undefined);
  return {
    draggedPx,
    handlers: {
      onPointerDown: (event) =>
        isOurs(event) && setDrag({ from: event.clientY, to: event.clientY }),
      onPointerMove: ({ clientY }) => drag && setDrag({ ...drag, to: clientY }),
      onPointerUp() {
        if (Math.abs(draggedPx) > DRAG_PX) onStep(draggedPx < 0 ? 1 : -1);
        cancel();
      },
      onPointerCancel: cancel,
      onPointerLeave: cancel,
      onWheel(event) {
        if (!isOurs(event)) return;
        const run =
          event.timeStamp - wheel.current.atMs < WHEEL_PAUSE_MS
            ? wheel.current
            : { px: 0, isSpent: false };
        const px = run.px + event.deltaY;
        wheel.current = {
          atMs: event.timeStamp,
          px,
          isSpent: run.isSpent || Math.abs(px) > WHEEL_PX,
        };
        if (wheel.current.isSpent && !run.isSpent) onStep(px > 0 ? 1 : -1);
      },
    },
  };
}

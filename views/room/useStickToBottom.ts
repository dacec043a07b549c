import { useLayoutEffect, useRef, useState, type RefObject } from 'react';

const NEAR_END_PX = 32;

export interface StickToBottom {
  scroller: RefObject<HTMLDivElement | null>;
  onScroll: () => void;
  /** The newest row when the reader scrolled up, for as long as they stay there. */
  leftAt: string | undefined;
  jumpToEnd: () => void;
}

/** Keeps the newest row in view, unless the reader has scrolled up. */
export function useStickToBottom(newestKey: string | undefined): StickToBottom {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const [leftAt, setLeftAt] = useState<string>();
  const isStuck = leftAt === undefined;

  function follow(): void {
    if (!scroller.current) return;
    scroller.current.scrollTop = scroller.current.scrollHeight;
    lastTop.current = scroller.current.scrollTop;
  }

  useLayoutEffect(() => {
    if (isStuck) follow();
  });

  // The keyboard opening, or the tab coming back into view, changes the height without a render.
  useLayoutEffect(() => {
    if (!isStuck || !scroller.current) return;
    const observer = new ResizeObserver(follow);
    observer.observe(scroller.current);
    return () => observer.disconnect();
  }, [isStuck]);

  function onScroll(): void {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) setLeftAt(undefined);
    // Only a move upwards is the reader's: new rows also put distance below them.
    else if (scrollTop < lastTop.current) setLeftAt(leftAt ?? newestKey);
    lastTop.current = scrollTop;
  }

  return { scroller, onScroll, leftAt, jumpToEnd: () => setLeftAt(undefined) };
}

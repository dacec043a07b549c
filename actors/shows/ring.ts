import { playSoon } from '#actors/tips/sounds.ts';
import type { Tune } from '#actors/tips/tunes.ts';

const RING: Tune = {
  ...{ wave: 'triangle', notes: [16, 12, 16, 12, 16, 12] },
  ...{ beatSeconds: 0.12, ringSeconds: 0.3 },
};
const EVERY_MS = 2500;

/** Rings, buzzes and marks the tab until stopped, so that a request is noticed from afar. */
export function ring(title: string): () => void {
  const before = document.title;
  function once(): void {
    playSoon(RING, 1);
    if ('vibrate' in navigator) navigator.vibrate([200, 100, 200]);
  }
  document.title = title;
  once();
  const timer = setInterval(once, EVERY_MS);
  return () => {
    clearInterval(timer);
    if (document.title === title) document.title = before;
  };
}

import type { Unsubscribe } from '#actors/shell/app.ts';

const changes = new EventTarget();
let running = 0;

function count(by: number): void {
  running += by;
  changes.dispatchEvent(new Event('change'));
}

export const isInPrivate = (): boolean => running > 0;

/** Says that this tab is in a private, as its buyer or its model, until released. */
export function markPrivate(): Unsubscribe {
  count(1);
  return () => count(-1);
}

export function onPrivateChange(listener: () => void): Unsubscribe {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

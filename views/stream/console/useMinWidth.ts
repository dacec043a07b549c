import { useSyncExternalStore } from 'react';

function subscribe(onChange: () => void): () => void {
  addEventListener('resize', onChange);
  return () => removeEventListener('resize', onChange);
}

/** For panels that move between columns, which CSS alone cannot do. */
export function useMinWidth(rem: number): boolean {
  return useSyncExternalStore(subscribe, () => matchMedia(`(min-width: ${rem}rem)`).matches);
}

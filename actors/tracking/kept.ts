import { recall, remember } from '#actors/shell/storage.ts';
import { PURPOSES, type Purpose } from '#protocol/tracking/rules.ts';

interface Kept<Value> {
  read: () => Value | undefined;
  write: (value: Value, forMs: number) => void;
  erase: () => void;
}

/** A value in the browser's storage that ends by itself. */
function kept<Value>(name: string): Kept<Value> {
  const erase = (): void => remember(name, null);
  return {
    erase,
    write: (value, forMs) => remember(name, { value, until: Date.now() + forMs }),
    read() {
      const stored = recall(name) as { value: Value; until: number } | null;
      if (stored && stored.until > Date.now()) return stored.value;
      if (stored) erase();
      return undefined;
    },
  };
}

export const keptAnswer = kept<Partial<Record<Purpose, boolean>>>('consent');
export const keptLink = kept<Record<string, string>>('tracking.link');
export const keptPopUnder = kept<true>('tracking.popUnder');
export const keptDevice = kept<string>('tracking.device');

const STORED_FOR: Record<Purpose, Pick<Kept<unknown>, 'erase'>[]> = {
  statistics: [],
  advertising: [keptLink, keptPopUnder],
  device: [keptDevice],
};

export function eraseAllBut(allowed: Purpose[]): void {
  const refused = PURPOSES.filter((purpose) => !allowed.includes(purpose));
  for (const value of refused.flatMap((purpose) => STORED_FOR[purpose])) value.erase();
}

export interface Clock {
  /** Milliseconds since 1970. Every stored time and deadline comes from here, never from SQL. */
  now: () => number;
  date: (plusMs?: number) => Date;
  /** Moves time forward. Only the demo's tester controls and tests call it. */
  advance: (ms: number) => void;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function createClock(): Clock {
  let aheadMs = 0;
  const now = (): number => Date.now() + aheadMs;
  return {
    now,
    date: (plusMs = 0) => new Date(now() + plusMs),
    advance: (ms) => void (aheadMs += Math.round(ms)),
  };
}

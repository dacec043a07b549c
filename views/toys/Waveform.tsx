import clsx from 'clsx';
import type { ReactElement } from 'react';
import { PATTERN_STEP_MS, strengthAt, type Pattern } from '#protocol/toys/rules.ts';

const BARS = 8;

/** The first four seconds of a pattern. */
export function Waveform({
  pattern,
  isPlaying,
}: {
  pattern: Pattern;
  isPlaying?: boolean;
}): ReactElement {
  return (
    <span aria-hidden className="flex h-5 shrink-0 items-center gap-0.5">
      {Array.from({ length: BARS }, (_, bar) => (
        <span
          key={bar}
          className={clsx(
            'min-h-0.5 w-0.75 rounded-full bg-accent-ink',
            isPlaying && 'animate-pulse',
          )}
          style={{
            height: `${strengthAt({ strength: 100, pattern }, bar * PATTERN_STEP_MS)}%`,
            animationDelay: `${bar * -250}ms`,
          }}
        />
      ))}
    </span>
  );
}

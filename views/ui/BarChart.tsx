import clsx from 'clsx';
import { useState, type KeyboardEvent, type ReactElement } from 'react';

export interface Bar {
  /** What is read out when the bar is chosen. */
  heading: string;
  detail: string;
  /** From the bottom up. `fill` is a background class. */
  parts: { fill: string; value: number }[];
}

interface BarChartProps {
  label: string;
  bars: Bar[];
  /** The names of the first bar and the last. */
  ends: [string, string];
  format: (value: number) => string;
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

/** The next round number, so that the lines fall on amounts that are easy to read. */
function scaleOf(most: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 10)));
  return unit * ([1, 2, 4, 6, 8].find((step) => step * unit >= most) ?? 10);
}

const gainsOf = ({ parts }: Bar): Bar['parts'] => parts.filter(({ value }) => value > 0);
const heightOf = (bar: Bar): number => gainsOf(bar).reduce((sum, { value }) => sum + value, 0);

/** Stacked bars. Pointing at one, or the arrow keys, reads it out below. */
export function BarChart({ label, bars, ends, format }: BarChartProps): ReactElement {
  const latest = bars.findLastIndex(({ parts }) => parts.some(({ value }) => value !== 0));
  const [chosen, choose] = useState(latest < 0 ? bars.length - 1 : latest);
  const scale = scaleOf(Math.max(...bars.map(heightOf)));
  const { heading, detail } = bars[chosen] ?? {};

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(bars.length - 1, chosen + step)));
  }

  return (
    <div className="grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 pt-2 text-xs text-muted">
      <div aria-hidden className="-my-2 flex flex-col justify-between text-right tabular-nums">
        {[scale, scale / 2, 0].map((value) => (
          <span key={value}>{format(value)}</span>
        ))}
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={bars.length - 1}
        aria-valuenow={chosen}
        aria-valuetext={`${heading}. ${detail}`}
        onKeyDown={onKeyDown}
        className="relative flex h-48 min-w-0 border-y border-line before:absolute before:inset-x-0 before:top-1/2 before:border-t before:border-line sm:h-56"
      >
        {bars.map((bar, index) => (
          <div
            key={index}
            onPointerEnter={() => choose(index)}
            className={clsx(
              'relative flex min-w-0 flex-1 flex-col-reverse items-center',
              index === chosen && 'bg-soft',
            )}
          >
            {gainsOf(bar).map(({ fill, value }, place) => (
              <div
                key={place}
                className={clsx('w-3/4 max-w-14 last:rounded-t-sm', fill)}
                style={{ height: `${(value / scale) * 100}%` }}
              />
            ))}
          </div>
        ))}
      </div>
      <div aria-hidden className="col-start-2 flex justify-between">
        <span>{ends[0]}</span>
        <span>{ends[1]}</span>
      </div>
      <p aria-hidden className="col-span-2 mt-1 min-h-10 text-sm sm:min-h-5">
        <strong className="mr-2 font-semibold text-ink">{heading}</strong> {detail}
      </p>
    </div>
  );
}

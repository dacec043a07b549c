import clsx from 'clsx';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { countDays, daysAfter, type Period } from '#protocol/ledger/inputs.ts';
import type { EarningDay } from '#protocol/payouts/records.ts';
import { formatDay, formatWorth } from '../ledger/format.ts';
import { sumOfTokens, type Source } from './sources.ts';
import { t } from './texts.ts';

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};
const SHORT = { month: 'short', day: 'numeric' } as const;
/** Past this many days, a bar is a week. */
const MOST_BARS = 90;

/** The next round number, so that the lines fall on amounts that are easy to read. */
function scaleOf(most: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 10)));
  return unit * ([1, 2, 4, 6, 8].find((step) => step * unit >= most) ?? 10);
}

function barsOf(period: Period, rows: EarningDay[], sources: Source[]) {
  const span = countDays(period) > MOST_BARS ? 7 : 1;
  return Array.from({ length: Math.ceil(countDays(period) / span) }, (_, back) => {
    const last = daysAfter(period.to, -back * span);
    const first = [daysAfter(last, 1 - span), period.from].sort()[1] ?? last;
    const own = rows.filter(({ day }) => day >= first && day <= last);
    const parts = sources
      .map((source) => ({
        ...source,
        tokens: sumOfTokens(own.filter(({ type }) => type === source.type)),
      }))
      .filter((part) => part.tokens !== 0);
    const name = [...new Set([first, last])].map((day) => formatDay(day, SHORT)).join(' – ');
    return { name, parts, gains: parts.filter((part) => part.tokens > 0) };
  }).reverse();
}

/** Stacked bars. Pointing at one, or the arrow keys, reads it out below. */
export function DayChart({
  period,
  rows,
  sources,
}: {
  period: Period;
  rows: EarningDay[];
  sources: Source[];
}): ReactElement {
  const bars = barsOf(period, rows, sources);
  const [chosen, choose] = useState(bars.findLastIndex((bar) => bar.parts.length > 0));
  const scale = scaleOf(Math.max(...bars.map((bar) => sumOfTokens(bar.gains))));
  const { name = '', parts = [] } = bars[chosen] ?? {};
  const heading = `${name}: ${formatWorth(sumOfTokens(parts))}`;
  const detail = parts.map((part) => `${part.name} ${formatWorth(part.tokens)}`).join(' · ');

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(bars.length - 1, chosen + step)));
  }

  return (
    <div className="grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 pt-2 text-xs text-muted">
      <div aria-hidden className="-my-2 flex flex-col justify-between text-right tabular-nums">
        {[scale, scale / 2, 0].map((tokens) => (
          <span key={tokens}>{formatWorth(tokens)}</span>
        ))}
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label={t('earnings.chart')}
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
            {bar.gains.map(({ type, fill, tokens }) => (
              <div
                key={type}
                className={clsx('w-3/4 max-w-14 last:rounded-t-sm', fill)}
                style={{ height: `${(tokens / scale) * 100}%` }}
              />
            ))}
          </div>
        ))}
      </div>
      <div aria-hidden className="col-start-2 flex justify-between">
        <span>{formatDay(period.from, SHORT)}</span>
        <span>{formatDay(period.to, SHORT)}</span>
      </div>
      <p aria-hidden className="col-span-2 mt-1 min-h-10 text-sm sm:min-h-5">
        <strong className="mr-2 font-semibold text-ink">{heading}</strong> {detail}
      </p>
    </div>
  );
}

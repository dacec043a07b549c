import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { TICK_SECONDS, type MeterReading } from '#protocol/shows/ticks.ts';
import { formatDuration } from '../locales/format.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';
import { useSecondsSince } from './useShows.ts';

export const PerMinute = ({ price }: { price: number }): ReactElement => (
  <span className="inline-flex items-center whitespace-nowrap">
    <TokenAmount amount={price} />
    <span className="font-normal">{t('perMinute')}</span>
  </span>
);

export const minutesAndSeconds = (seconds: number): string =>
  t('minutesAndSeconds', {
    minutes: t('minutes', { count: Math.floor(seconds / 60) }),
    seconds: t('seconds', { count: seconds % 60 }),
  });

/** The lines of an offer or a receipt. A false one is left out. */
export function Lines({ lines }: { lines: (false | [string, ReactNode])[] }): ReactElement {
  return (
    <dl className="divide-y divide-line rounded-control border border-line text-sm">
      {lines
        .filter((line) => line !== false)
        .map(([name, value]) => (
          <div key={name} className="flex items-center justify-between gap-4 px-3 py-2">
            <dt className="text-muted">{name}</dt>
            <dd className="flex items-center text-right font-semibold">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

const TONES = { accent: 'bg-accent-soft', info: 'bg-info-soft', warning: 'bg-warning-soft' };

interface BarProps {
  label: string;
  icon: LucideIcon;
  tone?: keyof typeof TONES;
  className?: string;
  /** Buttons at the end. */
  actions?: ReactNode;
  children: ReactNode;
}

/** One row about a show, by the video. */
export function Bar({ label, icon: Icon, tone = 'accent', ...bar }: BarProps): ReactElement {
  return (
    <section
      aria-label={label}
      className={clsx(
        'flex min-h-11 shrink-0 items-center gap-2 px-3 py-1.5 text-sm sm:gap-3 lg:px-5',
        TONES[tone],
        bar.className,
      )}
    >
      <Icon className="size-4.5 shrink-0" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-0.5">
        {bar.children}
      </div>
      {bar.actions}
    </section>
  );
}

/** Runs on between the server's readings, and never past the end of the tick that is held. */
export function MeterClock({ meter }: { meter: MeterReading }): ReactElement {
  const since = useSecondsSince(meter);
  if (meter.state === 'free') {
    const count = Math.max(0, meter.freeSeconds - since);
    return <span className="tabular-nums">{t('meter.free', { count })}</span>;
  }
  if (meter.state === 'waiting') return <span>{t('meter.waiting')}</span>;
  const seconds = meter.seconds + (meter.state === 'running' ? since : 0);
  return (
    <>
      <span role="timer" className="font-semibold tabular-nums">
        {formatDuration(Math.min(seconds, (meter.ticks + 1) * TICK_SECONDS))}
      </span>
      <span className="inline-flex items-center gap-1">
        <TokenAmount amount={meter.tokens} /> {t('meter.soFar')}
      </span>
      {meter.state === 'paused' && <span>{t('meter.paused')}</span>}
    </>
  );
}

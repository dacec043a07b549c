import clsx from 'clsx';
import { Ticket } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Play, Prize } from '#protocol/apps/app.ts';
import { formatNumber } from '../locales/format.ts';
import { Button } from '../ui/Button.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import type { PanelProps } from './look.ts';
import { t } from './texts.ts';

/** For slices and lanes. Dark text can be read on each. */
export const COLOURS = ['#ffb224', '#5eead4', '#f9a8d4', '#a5b4fc', '#bef264', '#fdba74'];
export const colourOf = (index: number): string => COLOURS[index % COLOURS.length] ?? '';

interface MeterProps {
  label: string;
  value: number;
  max: number;
  colour?: string;
  className?: string;
}

export function Meter({ label, value, max, colour, className = 'h-2' }: MeterProps): ReactElement {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuemax={max}
      aria-valuenow={Math.min(value, max)}
      className={clsx('overflow-hidden rounded-full bg-line', className)}
    >
      <div
        className="h-full rounded-full bg-accent transition-[width] duration-700"
        style={{ width: `${Math.min(100, (100 * value) / max)}%`, background: colour }}
      />
    </div>
  );
}

export function Headline({ children }: { children: ReactNode }): ReactElement {
  return <p className="font-display text-lg/6 font-bold wrap-anywhere">{children}</p>;
}

export function Aside({ children }: { children: ReactNode }): ReactElement {
  return <p className="text-xs text-muted wrap-anywhere">{children}</p>;
}

/** The button of a game with one offer. */
export function PlayButton({
  options: [option],
  onPick,
}: Pick<PanelProps, 'options' | 'onPick'>): ReactNode {
  return (
    option && (
      <Button disabled={!onPick} onClick={() => onPick?.(option)}>
        {option.label}
        <TokenAmount amount={option.price ?? 0} />
      </Button>
    )
  );
}

export interface Chance extends Prize {
  chance: number;
  /** Before the prize: what wins it. */
  mark?: ReactNode;
}

/** Every prize with its chance, and the chance of nothing. */
export function Odds({ chances }: { chances: Chance[] }): ReactElement {
  const rest = chances.reduce((left, { chance }) => left - chance, 1);
  const rows =
    rest > 1e-9
      ? [...chances, { label: t('panel.nothing'), isGolden: false, chance: rest }]
      : chances;
  return (
    <ul aria-label={t('panel.odds')} className="flex min-w-0 flex-1 flex-col gap-1 text-sm">
      {rows.map(({ label, isGolden, chance, mark }: Chance, index) => (
        <li key={index} className="flex items-center gap-1.5">
          {mark && <span className="shrink-0 text-xs font-semibold text-muted">{mark}</span>}
          <span className="min-w-0 wrap-anywhere">{label}</span>
          {isGolden && (
            <Ticket
              role="img"
              aria-label={t('panel.golden')}
              className="size-4 shrink-0 text-accent-ink"
            />
          )}
          <span className="ml-auto text-muted tabular-nums">
            {formatNumber(chance, { style: 'percent', maximumSignificantDigits: 3 })}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Whether a play happened since the panel opened, and so is to be shown happening. */
export function useIsFresh(last: Play<unknown> | null): boolean {
  const [seen] = useState(last?.number);
  return last?.number !== seen;
}

/** It appears once the animation has had its moment. */
export function LastPlay({
  last,
  prize,
  afterMs,
}: {
  last: Play<unknown> | null;
  prize: string | undefined;
  afterMs: number;
}): ReactElement {
  const animationDelay = `${useIsFresh(last) ? afterMs : 0}ms`;
  return (
    <p role="status" className="min-h-5 text-center text-sm font-semibold wrap-anywhere">
      {last && (
        <span
          key={last.number}
          className="block animate-rise [animation-fill-mode:backwards]!"
          style={{ animationDelay }}
        >
          {t(prize ? 'panel.won' : 'panel.lost', { name: last.name, prize })}
        </span>
      )}
    </p>
  );
}

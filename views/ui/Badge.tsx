import clsx from 'clsx';
import type { ComponentProps, ReactElement } from 'react';

const TONES = {
  neutral: 'bg-soft text-muted',
  accent: 'bg-accent-soft text-accent-ink',
  success: 'bg-success-soft text-success',
  warning: 'bg-warning-soft text-warning',
  danger: 'bg-danger-soft text-danger',
  info: 'bg-info-soft text-info',
  live: 'bg-live tracking-wide text-white uppercase',
  /** For a badge that lies over a picture. */
  overlay: 'bg-black/70 text-white',
};

export type BadgeTone = keyof typeof TONES;

export function Badge({
  tone = 'neutral',
  className,
  children,
  ...span
}: ComponentProps<'span'> & { tone?: BadgeTone }): ReactElement {
  return (
    <span
      className={clsx(
        'inline-flex h-5.5 shrink-0 items-center gap-1 rounded-md px-1.5 text-xs font-semibold whitespace-nowrap',
        TONES[tone],
        className,
      )}
      {...span}
    >
      {tone === 'live' && <span className="size-1.5 rounded-full bg-white" />}
      {children}
    </span>
  );
}

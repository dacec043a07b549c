import clsx from 'clsx';
import type { ReactElement } from 'react';
import { formatNumber } from '../locales/format.ts';
import { t } from './texts.ts';

/** The site's coin. It is as tall as the text around it unless `className` says otherwise. */
export function TokenGlyph({ className = 'size-[1.1em]' }: { className?: string }): ReactElement {
  return (
    <svg aria-hidden viewBox="0 0 20 20" className={clsx('shrink-0', className)}>
      <circle cx="10" cy="10" r="9.25" fill="#ffb224" stroke="#a86200" strokeWidth="1.5" />
      <path d="M10 4.5 11.6 8.4 15.5 10l-3.9 1.6L10 15.5l-1.6-3.9L4.5 10l3.9-1.6Z" fill="#5c3500" />
    </svg>
  );
}

interface TokenAmountProps {
  /** Earnings may be fractions of a token. */
  amount: number;
  /** Shows + before a gain. */
  signed?: boolean;
  className?: string;
}

/** A number beside the coin, read aloud as "25 tokens". */
export function TokenAmount({ amount, signed, className }: TokenAmountProps): ReactElement {
  return (
    <span
      className={clsx(
        'relative inline-flex items-center gap-1 font-semibold tabular-nums',
        className,
      )}
    >
      <TokenGlyph />
      {formatNumber(amount, {
        maximumFractionDigits: 2,
        signDisplay: signed ? 'exceptZero' : 'auto',
      })}
      <span className="sr-only"> {t('tokens', { count: amount })}</span>
    </span>
  );
}

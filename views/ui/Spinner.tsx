import clsx from 'clsx';
import type { ReactElement } from 'react';
import { t } from './texts.ts';

interface SpinnerProps {
  label?: string;
  /** Something beside it already says what is happening. */
  decorative?: boolean;
  /** Its size and colour. */
  className?: string;
}

export function Spinner({ label, decorative, className = 'size-6' }: SpinnerProps): ReactElement {
  return (
    <span
      {...(decorative ? {} : { role: 'status', 'aria-label': label ?? t('loading') })}
      className={clsx(
        'inline-block shrink-0 animate-spin rounded-full border-2 border-current border-r-transparent',
        className,
      )}
    />
  );
}

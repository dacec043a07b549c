import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Skeleton } from '../ui/Skeleton.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';
import { useEarnings } from './useEarnings.ts';

/** The logged-in model's earnings, today and in all. */
export function Earnings({ className }: { className?: string }): ReactElement {
  const { earnings, isFailed, reload } = useEarnings();
  if (isFailed) {
    const retry = (
      <Button variant="secondary" size="sm" onClick={reload}>
        {t('retry')}
      </Button>
    );
    return (
      <Notice tone="error" title={t('earnings.failed')} action={retry} className={className} />
    );
  }
  return (
    <section aria-label={t('earnings.title')} aria-busy={!earnings} className={className}>
      <dl className="grid grid-cols-2 gap-2">
        {(['today', 'total'] as const).map((period) => (
          <div
            key={period}
            className={clsx(
              'rounded-control p-3',
              period === 'today' ? 'bg-accent-soft' : 'bg-soft',
            )}
          >
            <dt className="text-xs font-medium text-muted">{t(`earnings.${period}`)}</dt>
            <dd className="mt-1 flex font-display text-2xl">
              {earnings ? (
                <TokenAmount amount={earnings[period]} />
              ) : (
                <Skeleton className="h-8 w-20" />
              )}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

import clsx from 'clsx';
import { Coins } from 'lucide-react';
import type { ReactElement } from 'react';
import type { EarnedTip } from '#protocol/tips/events.ts';
import { formatDate, formatNumber } from '../locales/format.ts';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';
import { useEarnings } from './useEarnings.ts';

function TipRow({ tip, day }: { tip: EarnedTip; day: string }): ReactElement {
  const isToday = tip.created_at.startsWith(day);
  return (
    <li className="flex animate-fade items-start justify-between gap-3 px-4 py-2.5">
      <div className="min-w-0">
        <p className="flex items-baseline gap-2">
          <span className="truncate font-semibold">{tip.sender_name}</span>{' '}
          <time dateTime={tip.created_at} className="shrink-0 text-xs text-muted">
            {formatDate(tip.created_at, isToday ? { timeStyle: 'short' } : undefined)}
          </time>
        </p>
        {tip.comment && (
          <p className="text-sm wrap-anywhere">
            <bdi>{tip.comment}</bdi>
          </p>
        )}
      </div>
      <div className="flex shrink-0 flex-col items-end">
        <TokenAmount amount={tip.tokens} />
        <p className="text-xs text-muted">
          {t('feed.earned', { earned: formatNumber(tip.earned) })}
        </p>
      </div>
    </li>
  );
}

/** The logged-in model's latest tips, newest first. It scrolls within the height it is given. */
export function TipFeed({ className }: { className?: string }): ReactElement {
  const { earnings, isFailed, error, reload } = useEarnings();
  return (
    <div className={clsx('flex min-h-0 flex-col', className)}>
      {isFailed && <ErrorState title={t('earnings.failed')} error={error} onRetry={reload} />}
      {!isFailed && !earnings && <LoadingState />}
      {earnings?.tips.length === 0 && (
        <EmptyState icon={Coins} title={t('feed.empty')} text={t('feed.emptyText')} />
      )}
      {earnings && (
        <div
          role="log"
          aria-label={t('feed.title')}
          tabIndex={earnings.tips.length > 0 ? 0 : -1}
          className="relative overflow-y-auto"
        >
          <ol className="divide-y divide-line">
            {earnings.tips.map((tip) => (
              <TipRow key={tip.id} tip={tip} day={earnings.day} />
            ))}
          </ol>
        </div>
      )}
    </div>
  );
}

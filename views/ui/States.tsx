import clsx from 'clsx';
import { CloudAlert, RotateCw, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { describeFailure } from '../locales/failure.ts';
import { Button } from './Button.tsx';
import { Spinner } from './Spinner.tsx';
import { t } from './texts.ts';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
  className?: string;
}

export function EmptyState({
  icon: Icon,
  title,
  text,
  children,
  className,
}: EmptyStateProps): ReactElement {
  return (
    <div className={clsx('m-auto flex max-w-sm flex-col items-center p-6 text-center', className)}>
      <span className="grid size-12 place-items-center rounded-full bg-accent-soft text-accent-ink">
        <Icon className="size-6" />
      </span>
      <p className="mt-3 font-display text-lg font-semibold">{title}</p>
      {text && <p className="mt-1 text-sm text-muted">{text}</p>}
      {children && <div className="mt-4 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}

interface ErrorStateProps {
  /** Whatever the call threw. */
  error: unknown;
  title?: string;
  onRetry?: () => void;
  className?: string;
}

export function ErrorState({ error, title, onRetry, className }: ErrorStateProps): ReactElement {
  return (
    <div role="alert" className={clsx('m-auto', className)}>
      <EmptyState icon={CloudAlert} title={title ?? t('failed')} text={describeFailure(error)}>
        {onRetry && (
          <Button variant="secondary" icon={RotateCw} onClick={onRetry}>
            {t('retry')}
          </Button>
        )}
      </EmptyState>
    </div>
  );
}

export function LoadingState({ label }: { label?: string }): ReactElement {
  return (
    <div data-loading className="m-auto grid place-items-center p-10 text-accent-ink">
      <Spinner label={label} className="size-8" />
    </div>
  );
}

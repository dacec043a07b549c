import clsx from 'clsx';
import { useId, type ReactElement, type ReactNode } from 'react';

interface SectionProps {
  title: string;
  description?: ReactNode;
  /** Buttons beside the title. */
  action?: ReactNode;
  children?: ReactNode;
}

/** A titled card, whose children are spaced as a column. */
export function Section({ title, description, action, children }: SectionProps): ReactElement {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className="flex min-w-0 flex-col gap-4 rounded-card border border-line bg-surface p-4 sm:p-6"
    >
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className={clsx('flex-1', description ? 'min-w-56' : 'min-w-48')}>
          <h2 id={id} className="font-display text-lg font-semibold wrap-anywhere">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-sm text-muted">{description}</p>}
        </div>
        {action && <div className="flex flex-wrap gap-2">{action}</div>}
      </div>
      {children}
    </section>
  );
}

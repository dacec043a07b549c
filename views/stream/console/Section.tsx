import { useId, type ReactElement, type ReactNode } from 'react';
import { Card } from '../../ui/Card.tsx';

interface SectionProps {
  title: string;
  /** Shown at the end of the title's row. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactElement {
  const id = useId();
  return (
    <Card
      role="region"
      aria-labelledby={id}
      className="@container flex shrink-0 flex-col gap-3 p-4"
    >
      <div className="flex items-center justify-between gap-2">
        <h2 id={id} className="font-display font-semibold">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </Card>
  );
}

/** Names with their values, in as many columns as `className` gives. */
export function Facts({
  facts,
  className,
}: {
  facts: [name: string, value: string][];
  className: string;
}): ReactElement {
  return (
    <dl className={`grid gap-x-4 gap-y-2.5 ${className}`}>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="text-sm font-medium tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Card } from '../ui/Card.tsx';

interface ControlCardProps {
  icon: LucideIcon;
  title: string;
  about: string;
  /** What follows `footlight tester` to do the same from a terminal. */
  command: string;
  children: ReactNode;
}

export function ControlCard({
  icon: Icon,
  title,
  about,
  command,
  children,
}: ControlCardProps): ReactElement {
  return (
    <Card className="flex min-w-0 flex-col gap-3 p-4">
      <h2 className="flex items-center gap-2 font-display text-lg font-semibold">
        <Icon className="size-5 text-accent-ink" />
        {title}
      </h2>
      <p className="text-sm text-muted">{about}</p>
      <div className="flex grow flex-wrap content-start items-end gap-2">{children}</div>
      <code className="rounded-control bg-soft px-3 py-2 text-xs break-words text-muted">
        npm run footlight -- tester {command}
      </code>
    </Card>
  );
}

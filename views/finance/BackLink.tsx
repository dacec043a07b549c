import { ArrowLeft } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';

export function BackLink({ tab, children }: { tab: string; children: string }): ReactElement {
  return (
    <Link
      to={`?tab=${tab}`}
      className="flex items-center gap-1.5 self-start text-sm font-medium text-muted hover:text-ink"
    >
      <ArrowLeft className="size-4" />
      {children}
    </Link>
  );
}

import { Bot } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { t } from './texts.ts';

export function AiBadge({ tone = 'info' }: { tone?: BadgeTone }): ReactElement {
  return (
    <Badge tone={tone}>
      <Bot className="size-3.5" />
      {t('label')}
    </Badge>
  );
}

import type { ReactElement } from 'react';
import { severityOf, type CaseState, type ReportReason } from '#protocol/moderation/cases.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { t } from './texts.ts';

const STATE_TONES: Partial<Record<CaseState, BadgeTone>> = {
  waiting: 'accent',
  reviewing: 'info',
  escalated: 'danger',
  appealed: 'warning',
  referred: 'warning',
  overturned: 'success',
};

export function StateBadge({ state }: { state: CaseState }): ReactElement {
  return <Badge tone={STATE_TONES[state]}>{t(`states.${state}`)}</Badge>;
}

export function ReasonBadge({ reason }: { reason: ReportReason }): ReactElement {
  const isGrave = severityOf(reason) <= severityOf('danger');
  return <Badge tone={isGrave ? 'danger' : 'neutral'}>{t(`reasons.${reason}`)}</Badge>;
}

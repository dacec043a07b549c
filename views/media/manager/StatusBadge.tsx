import type { ReactElement } from 'react';
import type { UploadStatus } from '#protocol/media/records.ts';
import { Badge, type BadgeTone } from '#views/ui/Badge.tsx';
import { t } from '../texts.ts';

const TONES: Partial<Record<UploadStatus, BadgeTone>> = {
  inReview: 'warning',
  approved: 'success',
  rejected: 'danger',
  removed: 'danger',
  failed: 'danger',
};

export function StatusBadge({ status }: { status: UploadStatus }): ReactElement {
  return <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>;
}

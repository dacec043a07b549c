import { Eye } from 'lucide-react';
import type { ReactElement } from 'react';
import { isLive } from '#protocol/browse/rules.ts';
import type { RoomStatus } from '#protocol/room/status.ts';
import { formatNumber } from '../locales/format.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { t } from './texts.ts';

/** `tone` is for a room that is not live. */
export function StatusBadge({
  status,
  tone,
}: {
  status: RoomStatus;
  tone?: BadgeTone;
}): ReactElement {
  if (status === 'reconnecting') return <Badge tone="warning">{t('reconnecting')}</Badge>;
  if (status === 'private') return <Badge tone="info">{t('inPrivate')}</Badge>;
  if (status === 'limited') return <Badge tone="accent">{t('ticketShow')}</Badge>;
  if (status === 'standby') return <Badge tone="success">{t('standby')}</Badge>;
  if (status === 'online_ai') return <Badge tone="info">{t('flag.ai')}</Badge>;
  if (isLive(status)) return <Badge tone="live">{t('live')}</Badge>;
  if (status === 'connected') return <Badge tone="success">{t('inChat')}</Badge>;
  return <Badge tone={tone}>{t('offline')}</Badge>;
}

export function ViewersBadge({ count, tone }: { count: number; tone?: BadgeTone }): ReactElement {
  return (
    <Badge tone={tone} className="relative tabular-nums">
      <Eye className="size-3.5" />
      <span aria-hidden>{formatNumber(count, { notation: 'compact' })}</span>
      <span className="sr-only">{t('viewers', { count, formatted: formatNumber(count) })}</span>
    </Badge>
  );
}

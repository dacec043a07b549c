import clsx from 'clsx';
import { Eye } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { formatDuration, formatNumber } from '../../locales/format.ts';
import { useRoom } from '../../room/useRoom.ts';
import { Badge } from '../../ui/Badge.tsx';
import type { Desk, Webcast } from './desk.ts';
import { t } from './texts.ts';

const TONES = {
  offline: 'neutral',
  starting: 'info',
  online: 'live',
  reconnecting: 'warning',
} as const;

/** Whether the room is live, for how long, and to how many. */
export function LiveStatus({ desk, webcast }: { desk: Desk; webcast: Webcast }): ReactElement {
  const { viewerCount } = useRoom();
  const { video_status, live_seconds } = desk.settings.broadcast;
  // This browser learns of its own broken connection before the server does.
  const isCutOff = webcast.snapshot.hasTag('onAir') && !webcast.snapshot.hasTag('live');
  const status = isCutOff && video_status === 'online' ? 'reconnecting' : video_status;
  const viewers = t('status.viewers', { count: viewerCount });
  return (
    <div className="flex items-center gap-3 pr-1 text-sm font-medium tabular-nums">
      <span
        role="img"
        aria-label={viewers}
        title={viewers}
        className={clsx(
          'flex items-center gap-1 text-muted',
          status === 'reconnecting' && 'max-sm:sr-only',
        )}
      >
        <Eye className="size-4" />
        {formatNumber(viewerCount)}
      </span>
      {live_seconds !== null && <Elapsed reportedSeconds={live_seconds} />}
      <Badge role="status" data-broadcast={status} tone={TONES[status]}>
        {t(`status.${status}`)}
      </Badge>
    </div>
  );
}

/** Counts on between the server's figures, so that a wrong clock in this browser does not matter. */
function Elapsed({ reportedSeconds }: { reportedSeconds: number }): ReactElement {
  const [seconds, setSeconds] = useState(reportedSeconds);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((counted) => counted + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  // Smaller differences are only the delay of a report, and would make the digits stutter.
  useEffect(() => {
    setSeconds((counted) => (Math.abs(counted - reportedSeconds) > 2 ? reportedSeconds : counted));
  }, [reportedSeconds]);
  return (
    <span role="timer" aria-label={t('status.elapsed')}>
      {formatDuration(seconds)}
    </span>
  );
}

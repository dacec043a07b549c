import type { ReactElement, ReactNode } from 'react';
import { describeFailure } from '../../locales/failure.ts';
import { formatDate } from '../../locales/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import type { Desk, Webcast } from './desk.ts';
import { t } from './texts.ts';

interface NoticesProps {
  desk: Desk;
  webcast: Webcast;
}

/** What happened to the broadcast that the model did not do here. */
export function BroadcastNotices({ desk, webcast }: NoticesProps): ReactElement {
  const { source, last_refused, video_status } = desk.settings.broadcast;
  const isOnAir = webcast.snapshot.hasTag('onAir');
  // As after a reload: the server holds the room open, and this page will not resume by itself.
  const isAwaited = source === 'webrtc' && video_status === 'reconnecting' && !isOnAir;
  const isOurs =
    isOnAir || desk.settings.broadcast.stream_name === webcast.snapshot.context.streamName;
  return (
    <div className="flex flex-col gap-2 p-2 empty:hidden">
      {desk.snapshot.context.isOutOfTouch && (
        <Notice tone="warning">{t('status.outOfTouch')}</Notice>
      )}
      <Ending desk={desk} webcast={webcast} />
      {last_refused && (
        <Notice
          tone="warning"
          title={t('ended.refusedTitle', {
            time: formatDate(last_refused.at, { timeStyle: 'short' }),
          })}
        >
          {t(`ended.${last_refused.reason}`)}
        </Notice>
      )}
      {isAwaited && <Notice tone="warning">{t('status.awaited')}</Notice>}
      {source && !isOurs && (
        <Notice
          className="items-center!"
          action={
            <Button
              size="sm"
              variant="danger"
              busy={desk.snapshot.hasTag('stopping')}
              onClick={() => desk.actor.send({ type: 'remote.stop' })}
            >
              {t('remote.stop')}
            </Button>
          }
        >
          {t(`remote.${source}`)}
        </Notice>
      )}
    </div>
  );
}

function Ending({ desk, webcast }: NoticesProps): ReactNode {
  if (desk.snapshot.context.source === 'obs') {
    // OBS shows only that it was disconnected, so the reason is given here.
    const { source, last_end } = desk.settings.broadcast;
    if (source || last_end?.source !== 'obs' || last_end.reason === 'stopped') return null;
    return (
      <Notice tone="warning" title={t('ended.title', { time: formatDate(last_end.at) })}>
        {t(`ended.${last_end.reason}`)}
      </Notice>
    );
  }

  const { outcome } = webcast.snapshot.context;
  if (!outcome) return null;
  return 'reason' in outcome ? (
    <Notice tone="error" title={t('ended.hereTitle')}>
      {t(`ended.${outcome.reason}`)}
    </Notice>
  ) : (
    <Notice tone="error" title={t('ended.failedTitle')}>
      {outcome.error ? describeFailure(outcome.error) : t('ended.unreachable')}
    </Notice>
  );
}

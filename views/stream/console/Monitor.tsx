import { MonitorUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { FrameMessage } from '../FrameMessage.tsx';
import { Player } from '../Player.tsx';
import type { Desk } from './desk.ts';
import { t } from './texts.ts';

/** The live picture, as viewers get it. */
export function Monitor({ desk }: { desk: Desk }): ReactElement {
  const { video_status, stream_name, source } = desk.settings.broadcast;
  // Lower than the webcam's preview, to leave the address and key in view.
  const size = 'max-h-[36dvh]';
  if (video_status === 'online') {
    return <Player isSilent username={desk.username} streamName={stream_name} className={size} />;
  }
  const phase = source === 'obs' ? 'starting' : 'waiting';
  return (
    <div
      data-theme="dark"
      className={`@container relative aspect-video w-full bg-stage text-ink ${size}`}
    >
      <FrameMessage
        icon={MonitorUp}
        title={t(`obs.${phase}.title`)}
        text={t(`obs.${phase}.text`)}
      />
    </div>
  );
}

import clsx from 'clsx';
import { CameraOff, EyeOff, MicOff, RotateCw, WifiLow } from 'lucide-react';
import { useCallback, type ReactElement, type ReactNode } from 'react';
import type { ConnectionHealth } from '#protocol/stream/video.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Spinner } from '../../ui/Spinner.tsx';
import { FrameMessage } from '../FrameMessage.tsx';
import type { Camera, Webcast } from './desk.ts';
import { gradeOf } from './Health.tsx';
import { t } from './texts.ts';

interface PreviewProps {
  camera: Camera;
  webcast: Webcast;
  health: ConnectionHealth | null;
}

/** The camera's own picture, which always says who else can see it. */
export function Preview({ camera, webcast, health }: PreviewProps): ReactElement {
  const { capture, problem, isMuted } = camera.snapshot.context;
  const stream = capture?.stream ?? null;
  const attach = useCallback(
    (video: HTMLVideoElement | null) => {
      if (video) video.srcObject = stream;
    },
    [stream],
  );
  const isLive = webcast.snapshot.hasTag('live');
  const soundProblem = capture?.microphoneProblem;
  const retry = (
    <Button
      size="sm"
      variant="secondary"
      icon={RotateCw}
      onClick={() => camera.actor.send({ type: 'camera.retry' })}
    >
      {t('webcam.retry')}
    </Button>
  );

  return (
    <>
      <div
        data-theme="dark"
        className="@container relative aspect-video max-h-[56dvh] w-full bg-stage text-ink sideways:max-h-[calc(100dvh-11rem)]"
      >
        <video
          ref={attach}
          autoPlay
          muted
          playsInline
          aria-label={t('webcam.preview')}
          className={clsx(
            'absolute inset-0 size-full object-contain',
            capture?.facesModel && '-scale-x-100',
          )}
        />
        {isLive && <div className="absolute inset-0 border-2 border-live" />}
        {camera.snapshot.hasTag('busy') && (
          <div
            role="status"
            className="absolute inset-0 flex flex-col items-center justify-center gap-3 px-6 text-center text-sm text-muted"
          >
            <Spinner decorative className="size-8" />
            {t('webcam.opening')}
          </div>
        )}
        {problem && (
          <FrameMessage
            role="alert"
            icon={CameraOff}
            title={t(`camera.${problem}.title`)}
            text={t(`camera.${problem}.text`)}
          >
            {retry}
          </FrameMessage>
        )}
        <div
          role="status"
          className="absolute top-2 left-2 flex flex-wrap gap-1.5 @lg:top-3 @lg:left-3"
        >
          {capture && <Audience webcast={webcast} />}
          {isMuted && (
            <Badge tone="overlay">
              <MicOff className="size-3.5" />
              {t('webcam.muted')}
            </Badge>
          )}
          {isLive && health && gradeOf(health) === 'poor' && (
            <Badge tone="danger">
              <WifiLow className="size-3.5" />
              {t('health.poorBadge')}
            </Badge>
          )}
        </div>
      </div>
      {soundProblem && (
        <Notice
          tone="warning"
          title={t('microphone.title')}
          action={retry}
          className="mx-2 mt-2 md:mx-3 md:mt-3"
        >
          {t(
            `microphone.${soundProblem === 'denied' || soundProblem === 'busy' ? soundProblem : 'missing'}`,
          )}
        </Notice>
      )}
    </>
  );
}

function Audience({ webcast: { snapshot } }: { webcast: Webcast }): ReactNode {
  if (snapshot.hasTag('live')) return null;
  return snapshot.hasTag('onAir') ? (
    <Badge tone="overlay">
      <Spinner decorative className="size-3" />
      {t(snapshot.context.confirmedAtMs === null ? 'webcam.connecting' : 'webcam.reconnecting')}
    </Badge>
  ) : (
    <Badge tone="overlay">
      <EyeOff className="size-3.5" />
      {t('webcam.private')}
    </Badge>
  );
}

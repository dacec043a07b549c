import { Coffee, Lock, Play, RotateCw, VideoOff, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { denialOf } from '#machines/stream/playback.machine.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { describeFailure } from '../locales/failure.ts';
import { Button } from '../ui/Button.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { FrameMessage } from './FrameMessage.tsx';
import { t } from './texts.ts';
import type { PlayerControl } from './usePlayer.ts';

/** Whatever stands between the viewer and a moving picture. */
export function PlayerStatus({ playback, send }: PlayerControl): ReactNode {
  const { error, preference } = playback.context;
  if (playback.hasTag('playing')) return null;

  if (denialOf(error)) {
    return (
      <FrameMessage role="alert" icon={Lock} title={t('denied')} text={describeFailure(error)} />
    );
  }
  if (streamRefusals.stream_held.is(error)) {
    const why = error.details.audience === 'break' ? 'break' : 'held';
    return (
      <div className="absolute inset-0 bg-stage">
        <FrameMessage icon={Coffee} title={t(`${why}.title`)} text={t(`${why}.text`)} />
      </div>
    );
  }
  if (streamRefusals.stream_offline.is(error)) {
    return <FrameMessage icon={VideoOff} title={t('offAir.title')} text={t('offAir.text')} />;
  }
  if (error) {
    return <FrameMessage icon={WifiOff} title={t('unreachable')} text={describeFailure(error)} />;
  }
  if (playback.hasTag('stuck')) {
    const isAutomatic = preference === 'auto';
    return (
      <FrameMessage
        role="alert"
        icon={WifiOff}
        title={t('stuck.title')}
        text={t(isAutomatic ? 'stuck.auto' : 'stuck.chosen')}
      >
        <Button
          variant="secondary"
          icon={RotateCw}
          onClick={() =>
            send(
              isAutomatic
                ? { type: 'playback.retry' }
                : { type: 'playback.choose', preference: 'auto' },
            )
          }
        >
          {t(isAutomatic ? 'retry' : 'useAutomatic')}
        </Button>
      </FrameMessage>
    );
  }
  return (
    <div className="pointer-events-none absolute inset-0 grid place-items-center">
      {playback.hasTag('needsTap') ? (
        <Button
          size="lg"
          icon={Play}
          className="pointer-events-auto"
          onClick={() => send({ type: 'playback.resume' })}
        >
          {t('play')}
        </Button>
      ) : (
        <Spinner label={t('loading')} className="size-10 text-white drop-shadow-md" />
      )}
    </div>
  );
}

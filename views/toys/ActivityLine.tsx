import type { ReactElement } from 'react';
import { formatDuration, formatPercent } from '../locales/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { t } from './texts.ts';
import type { Activity } from './useActivity.ts';
import { Waveform } from './Waveform.tsx';

interface ActivityLineProps {
  activity: Activity;
  /** Said while nobody runs the toy. */
  idle: string;
  /** Then the controls say what the toy does. */
  isOwnTurn?: boolean;
}

export function ActivityLine({ activity, idle, isOwnTurn }: ActivityLineProps): ReactElement {
  const { playing, controller, waiting } = activity;
  return (
    <>
      {playing && <Waveform pattern={playing.pattern} isPlaying />}
      {!isOwnTurn && (
        <span className="min-w-0 truncate font-medium">
          {playing
            ? t('activity.playing', {
                name: playing.name,
                pattern: t(`patterns.${playing.pattern}`),
                strength: formatPercent(playing.strength),
              })
            : controller
              ? t('activity.controller', controller)
              : idle}
        </span>
      )}
      {controller && (
        <span role="timer" className="tabular-nums">
          {formatDuration(controller.secondsLeft)}
        </span>
      )}
      {waiting > 0 && <Badge>{t('activity.waiting', { count: waiting })}</Badge>}
    </>
  );
}

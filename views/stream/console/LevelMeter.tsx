import { useEffect, useState, type ReactElement } from 'react';
import { watchLevel } from '#actors/stream/level-meter.ts';
import { t } from './texts.ts';

/** How loud the microphone is: upright on a phone, where the row is short. */
export function LevelMeter({ stream }: { stream: MediaStream | null }): ReactElement {
  const [level, setLevel] = useState(0);
  useEffect(() => (stream ? watchLevel(stream, setLevel) : undefined), [stream]);
  const percent = stream ? Math.round(level * 100) : 0;
  return (
    <div
      role="meter"
      aria-label={t('webcam.level')}
      aria-valuenow={percent}
      aria-valuemin={0}
      aria-valuemax={100}
      className="h-10 w-1.5 shrink-0 overflow-hidden rounded-full bg-line md:mx-1 md:h-1.5 md:w-32"
    >
      <div
        className="size-full origin-bottom-left bg-success transition-transform duration-100 max-md:scale-y-(--level) md:scale-x-(--level)"
        style={{ '--level': `${percent}%` } as object}
      />
    </div>
  );
}

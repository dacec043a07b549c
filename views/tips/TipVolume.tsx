import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { playTipSound } from '#actors/tips/sounds.ts';
import { DEFAULT_TIP_TOKENS } from '#protocol/tips/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Slider } from '../ui/Slider.tsx';
import { t } from './texts.ts';

/** Sets `volume_tip`, and plays a tip's sound at the new level. */
export function TipVolume({ className }: { className?: string }): ReactElement {
  const app = useApp();
  const { values, save } = useSettings();
  const [dragged, setDragged] = useState<number>();
  const level = dragged ?? Number(values.volume_tip);

  function commit(chosen: number): void {
    save({ volume_tip: String(chosen) });
    playTipSound(app, DEFAULT_TIP_TOKENS, { easterEggSound: false });
  }

  return (
    <div
      className={clsx('flex items-center gap-3 text-sm', className)}
      onBlur={() => setDragged(undefined)}
    >
      <span aria-hidden className="shrink-0 text-muted">
        {t('volume')}
      </span>
      <Slider
        label={t('volume')}
        value={level}
        valueText={t('volumeLevel', { level })}
        step={5}
        onChange={setDragged}
        onCommit={commit}
        className="min-w-24 flex-1"
      />
    </div>
  );
}

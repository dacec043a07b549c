import { useState, type ReactElement } from 'react';
import type { ToyTurnEvent } from '#machines/toys/toy-turn.machine.ts';
import { NUDGE_SECONDS, PATTERNS, type Steering } from '#protocol/toys/rules.ts';
import { chipClass } from '../browse/Chips.tsx';
import { formatPercent } from '../locales/format.ts';
import { Slider } from '../ui/Slider.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';
import { Waveform } from './Waveform.tsx';

interface ControlsProps {
  isCruising: boolean;
  send: (event: ToyTurnEvent) => void;
}

export function Controls({ isCruising, send }: ControlsProps): ReactElement {
  const [steering, setSteering] = useState<Steering>({ strength: 50, pattern: 'steady' });
  function steer(change: Partial<Steering>): void {
    const next = { ...steering, ...change };
    setSteering(next);
    send({ type: 'turn.steer', steering: next });
  }
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-1.5 bg-accent-soft px-3 pb-2 lg:px-5">
      <div role="group" aria-label={t('turn.pattern')} className="flex gap-1.5 max-sm:w-full">
        {PATTERNS.map((pattern) => (
          <button
            key={pattern}
            type="button"
            aria-pressed={pattern === steering.pattern}
            className={`${chipClass()} justify-center aria-pressed:border-accent-ink max-sm:flex-1 max-sm:px-0`}
            onClick={() => steer({ pattern })}
          >
            <Waveform pattern={pattern} />
            <span className="max-sm:sr-only">{t(`patterns.${pattern}`)}</span>
          </button>
        ))}
      </div>
      <div className="flex min-w-36 flex-1 items-center gap-2 text-sm">
        <Slider
          label={t('turn.strength')}
          className="flex-1"
          step={5}
          value={steering.strength}
          valueText={formatPercent(steering.strength)}
          onChange={(strength) => setSteering({ ...steering, strength })}
          onCommit={(strength) => steer({ strength })}
        />
        <span className="w-10 font-semibold tabular-nums">{formatPercent(steering.strength)}</span>
      </div>
      <Switch
        label={t('turn.cruise')}
        title={t('turn.cruiseHint', { seconds: NUDGE_SECONDS })}
        checked={isCruising}
        onChange={() => send({ type: 'cruise.toggle' })}
      />
    </div>
  );
}

import { Clock, CreditCard, Dices, MapPin, RotateCcw, Unplug } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Adjustment } from '#machines/demo/tester.machine.ts';
import type { Controls } from '#protocol/demo/routes.ts';
import { currentLanguage } from '../locales/texts.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { ControlCard } from './ControlCard.tsx';
import { t } from './texts.ts';

const CLOCK_STEPS = [
  ['minutes', 1, 60],
  ['hours', 1, 3600],
  ['days', 1, 86_400],
  ['days', 31, 86_400],
] as const;

interface TextControlProps {
  control: 'seed' | 'location';
  value: string | null;
  onApply: (value: string | null) => void;
}

function TextControl({ control, value, onApply }: TextControlProps): ReactElement {
  const [draft, setDraft] = useState(value ?? '');
  return (
    <form
      className="flex w-full items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onApply(draft.trim() || null);
      }}
    >
      <TextField
        className="grow"
        label={t(`${control}.label`)}
        placeholder={t(`${control}.placeholder`)}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
      />
      <Button type="submit" variant="secondary" className="h-11">
        {t('apply')}
      </Button>
    </form>
  );
}

interface ControlGridProps {
  controls: Controls;
  onAdjust: (adjustment: Adjustment) => void;
  onReset: () => void;
}

export function ControlGrid({ controls, onAdjust, onReset }: ControlGridProps): ReactElement {
  const words = (name: 'clock' | 'seed' | 'location' | 'providers' | 'sockets' | 'reset') => ({
    title: t(`${name}.title`),
    about: t(`${name}.about`),
  });
  return (
    <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
      <ControlCard icon={Clock} {...words('clock')} command="clock 2h">
        <p className="w-full text-sm font-medium tabular-nums">
          {t('clock.now', { time: new Date(controls.now).toLocaleString(currentLanguage()) })}
        </p>
        {CLOCK_STEPS.map(([unit, count, unitSeconds]) => (
          <Button
            key={count * unitSeconds}
            variant="secondary"
            size="sm"
            onClick={() =>
              onAdjust({ control: 'advanceClock', body: { seconds: count * unitSeconds } })
            }
          >
            {t(`clock.${unit}`, { count })}
          </Button>
        ))}
      </ControlCard>

      <ControlCard icon={Dices} {...words('seed')} command="seed 42">
        <TextControl
          key={controls.seed}
          control="seed"
          value={controls.seed}
          onApply={(seed) => onAdjust({ control: 'seed', body: { seed } })}
        />
      </ControlCard>

      <ControlCard icon={MapPin} {...words('location')} command="location US-FL">
        <TextControl
          key={controls.location}
          control="location"
          value={controls.location}
          onApply={(code) =>
            onAdjust({ control: 'locate', body: { location: code?.toUpperCase() ?? null } })
          }
        />
      </ControlCard>

      <ControlCard icon={CreditCard} {...words('providers')} command="provider ccbill decline">
        {controls.providers.map(({ name, answer, answers }) => (
          <SelectField
            key={name}
            className="w-full"
            label={t('providers.label', { name })}
            value={answer}
            onChange={(event) =>
              onAdjust({ control: 'chooseAnswer', body: { name, answer: event.target.value } })
            }
          >
            {answers.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </SelectField>
        ))}
      </ControlCard>

      <ControlCard icon={Unplug} {...words('sockets')} command="drop-sockets 15s">
        {[0, 15, 60].map((seconds) => (
          <Button
            key={seconds}
            variant="secondary"
            size="sm"
            onClick={() => onAdjust({ control: 'dropSockets', body: { seconds } })}
          >
            {seconds === 0 ? t('sockets.drop') : t('sockets.dropFor', { count: seconds })}
          </Button>
        ))}
      </ControlCard>

      <ControlCard icon={RotateCcw} {...words('reset')} command="reset">
        <Button variant="danger" onClick={onReset}>
          {t('reset.button')}
        </Button>
      </ControlCard>
    </div>
  );
}

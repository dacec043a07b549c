import { useState, type ReactElement } from 'react';
import { MAX_REPORT_DAYS, period as periodRule, type Period } from '#protocol/ledger/inputs.ts';
import { TextField } from '../ui/Field.tsx';
import { t } from './texts.ts';

export interface PeriodProps {
  period: Period;
  onPeriod: (period: Period) => void;
}

/** Passes on only a period that makes sense, so that half a date loads nothing. */
export function PeriodFields({ period, onPeriod }: PeriodProps): ReactElement {
  const [typed, setTyped] = useState(period);
  function change(part: Partial<Period>): void {
    const next = { ...typed, ...part };
    setTyped(next);
    if (periodRule.safeParse(next).success) onPeriod(next);
  }
  const error = periodRule.safeParse(typed).success
    ? undefined
    : t('period.wrong', { max: MAX_REPORT_DAYS });
  return (
    <div className="grid max-w-md grid-cols-2 gap-3">
      <TextField
        type="date"
        label={t('period.from')}
        value={typed.from}
        onChange={(event) => change({ from: event.target.value })}
      />
      <TextField
        type="date"
        label={t('period.to')}
        error={error}
        value={typed.to}
        onChange={(event) => change({ to: event.target.value })}
      />
    </div>
  );
}

import { Download } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { buttonClass } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import type { FieldOf } from './AskButton.tsx';
import { t } from './texts.ts';

export interface Figure {
  label: string;
  value: ReactNode;
  note?: ReactNode;
}

export function Figures({ figures }: { figures: (Figure | false)[] }): ReactElement {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-3">
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure.label} className="rounded-control bg-soft p-3 sm:p-4">
              <dt className="text-xs font-medium text-muted">{figure.label}</dt>
              <dd className="mt-1 font-display text-xl font-bold tabular-nums sm:text-2xl">
                {figure.value}
              </dd>
              {figure.note && <dd className="mt-0.5 text-xs text-muted">{figure.note}</dd>}
            </div>
          ),
      )}
    </dl>
  );
}

/** The buttons at the end of a table's row. */
export function RowActions({ children }: { children: ReactNode }): ReactElement {
  return <div className="flex flex-wrap justify-end gap-2">{children}</div>;
}

export function Nothing({ children }: { children: string }): ReactElement {
  return (
    <p className="rounded-control border border-dashed border-line p-6 text-center text-sm text-muted">
      {children}
    </p>
  );
}

export function DownloadLink({
  href,
  label,
  children,
}: {
  href: string;
  label?: string;
  children?: string;
}): ReactElement {
  return (
    <a
      href={href}
      download
      aria-label={label}
      className={buttonClass({ variant: 'secondary', size: 'sm' })}
    >
      <Download className="size-4" />
      {children ?? t('csv')}
    </a>
  );
}

const DAY_CHOICES = [7, 30, 90, 365];

export function DaysField({
  days,
  onChange,
}: {
  days: number;
  onChange: (days: number) => void;
}): ReactElement {
  return (
    <SelectField
      hideLabel
      label={t('period')}
      value={days}
      onChange={(event) => onChange(Number(event.target.value))}
    >
      {DAY_CHOICES.map((count) => (
        <option key={count} value={count}>
          {t('lastDays', { count })}
        </option>
      ))}
    </SelectField>
  );
}

export function ReasonField({ field, hint }: { field: FieldOf; hint?: string }): ReactElement {
  return (
    <TextField
      {...field('reason')}
      label={t('reason')}
      hint={hint}
      required
      minLength={3}
      maxLength={300}
      autoComplete="off"
    />
  );
}

export function UsernameField({
  field,
  ...rest
}: {
  field: FieldOf;
  defaultValue?: string;
}): ReactElement {
  return (
    <TextField
      {...field('username')}
      {...rest}
      label={t('username')}
      required
      autoCapitalize="none"
      autoComplete="off"
      spellCheck={false}
    />
  );
}

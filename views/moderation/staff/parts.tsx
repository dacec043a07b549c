import { ArrowLeft } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { MAX_SUSPENSION_DAYS } from '#protocol/moderation/cases.ts';
import { SelectField } from '../../ui/Field.tsx';
import { t } from './texts.ts';

export function UserLink({
  name,
  fallback = '–',
}: {
  name: string | null;
  fallback?: string;
}): ReactElement {
  if (!name) return <span className="text-muted">{fallback}</span>;
  return (
    <Link to={`/admin/users/${name}`} className="link wrap-anywhere">
      {name}
    </Link>
  );
}

export function BackLink({ to, children }: { to: string; children: string }): ReactElement {
  return (
    <Link
      to={to}
      className="flex items-center gap-1.5 self-start text-sm text-muted hover:text-ink"
    >
      <ArrowLeft className="size-4" />
      {children}
    </Link>
  );
}

/** Labelled values. One without a value is left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-3 text-sm md:grid-cols-3">
      {facts
        .filter(([, value]) => Boolean(value))
        .map(([label, value]) => (
          <div key={label} className="min-w-0">
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="wrap-anywhere whitespace-pre-line">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function SuspensionField({ days = 0 }: { days?: number }): ReactElement {
  return (
    <SelectField name="suspend_days" label={t('suspension.label')} defaultValue={days}>
      {[0, 1, 3, 7, 30, 365, MAX_SUSPENSION_DAYS].map((count) => (
        <option key={count} value={count}>
          {count === MAX_SUSPENSION_DAYS
            ? t('suspension.forGood')
            : t('suspension.days', { count })}
        </option>
      ))}
    </SelectField>
  );
}

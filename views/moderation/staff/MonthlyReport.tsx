import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadMonth } from '#actors/moderation/staff.ts';
import { safetyRoutes, TALLIED, type Tally } from '#protocol/moderation/staff-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { formatDate, formatNumber } from '../../locales/format.ts';
import { useResource } from '../../shell/useResource.ts';
import { buttonClass } from '../../ui/Button.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { t as common } from '../texts.ts';
import { t } from './texts.ts';

const MONTHS_OFFERED = 36;

function recentMonths(): string[] {
  const today = new Date();
  return Array.from({ length: MONTHS_OFFERED }, (_, ago) =>
    new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - ago)).toISOString().slice(0, 7),
  );
}

const columns = (): Column<Tally & { name: string }>[] => [
  { title: t('queue.reason'), cell: ({ name }) => <b className="font-semibold">{name}</b> },
  ...TALLIED.map((name) => ({
    title: t(`month.${name}`),
    align: 'end' as const,
    cell: (row: Tally) => formatNumber(row[name]),
  })),
];

export function MonthlyReport(): ReactElement {
  const [months] = useState(recentMonths);
  const [month, setMonth] = useState(months[0] ?? '');
  const report = useResource(loadMonth, { params: { month } });
  return (
    <>
      <p className="text-sm text-muted">{t('month.text')}</p>
      <div className="flex items-end justify-between gap-3">
        <SelectField
          label={t('month.label')}
          value={month}
          onChange={(event) => setMonth(event.target.value)}
        >
          {months.map((one) => (
            <option key={one} value={one}>
              {formatDate(one, { month: 'short', year: 'numeric', timeZone: 'UTC' })}
            </option>
          ))}
        </SelectField>
        <a
          download
          href={pathOf(safetyRoutes.monthCsv, { params: { month } })}
          className={buttonClass({ variant: 'secondary' })}
        >
          <Download className="size-4" />
          {t('month.download')}
        </a>
      </div>
      <Loaded resource={report}>
        {({ reasons, total }) => (
          <Table
            label={t('tabs.month')}
            columns={columns()}
            rows={[
              ...reasons
                .filter(({ cases }) => cases > 0)
                .map((row) => ({ ...row, name: common(`reasons.${row.reason}`) })),
              { ...total, name: t('month.total') },
            ]}
            keyOf={({ name }) => name}
            empty={null}
          />
        )}
      </Loaded>
    </>
  );
}

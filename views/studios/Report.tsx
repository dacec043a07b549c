import { useState, type ReactElement } from 'react';
import { loadReport } from '#actors/studios/calls.ts';
import { pathOf } from '#protocol/route.ts';
import { studioRoutes } from '#protocol/studios/routes.ts';
import { formatWorth } from '../ledger/format.ts';
import { DaysField, DownloadLink, Figures, Nothing } from '../ledger/parts.tsx';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { t } from './texts.ts';

const PARTS = ['earned', 'cut'] as const;

export function Report(): ReactElement {
  const [days, setDays] = useState(30);
  const report = useResource(loadReport, { query: { days } });
  return (
    <Section
      title={t('report.heading')}
      description={t('report.about')}
      action={<DaysField days={days} onChange={setDays} />}
    >
      <Loaded resource={report}>
        {({ rows }) => (
          <>
            <Figures
              figures={PARTS.map((part) => ({
                label: t(`report.${part}`),
                value: formatWorth(rows.reduce((sum, row) => sum + row[part], 0)),
              }))}
            />
            <Table
              label={t('report.title')}
              rows={rows}
              keyOf={(row) => row.username}
              empty={<Nothing>{t('report.none')}</Nothing>}
              columns={[
                {
                  title: t('models.model'),
                  cell: (row) => <span className="font-medium">{row.username}</span>,
                },
                { title: t('report.earned'), align: 'end', cell: (row) => formatWorth(row.earned) },
                { title: t('report.cut'), align: 'end', cell: (row) => formatWorth(row.cut) },
              ]}
            />
            <div>
              <DownloadLink href={pathOf(studioRoutes.reportFile, { query: { days } })}>
                {t('report.file')}
              </DownloadLink>
            </div>
          </>
        )}
      </Loaded>
    </Section>
  );
}

import { ChartLine } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadAnalytics } from '#actors/tracking/calls.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { VISIT_EVENTS, type trackingRoutes } from '#protocol/tracking/routes.ts';
import { DEVICE_FAULTS } from '#protocol/tracking/rules.ts';
import { DaysField, Figures, Nothing } from '../ledger/parts.tsx';
import { formatDuration, formatNumber } from '../locales/format.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Card } from '../ui/Card.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table } from '../ui/Table.tsx';
import { t } from './texts.ts';

type Report = ResponseOf<typeof trackingRoutes.report>;

function Clicks({ clicks }: Report): ReactElement {
  return (
    <Section title={t('clicks.title')} description={t('clicks.lead')}>
      <Table
        label={t('clicks.variant')}
        rows={clicks}
        keyOf={({ variant }) => String(variant)}
        empty={<Nothing>{t('report.none')}</Nothing>}
        columns={[
          {
            title: t('clicks.variant'),
            cell: ({ variant }) => (variant === null ? t('clicks.others') : formatNumber(variant)),
          },
          { title: t('clicks.live'), align: 'end', cell: ({ live }) => formatNumber(live) },
          { title: t('clicks.offline'), align: 'end', cell: (row) => formatNumber(row.offline) },
        ]}
      />
    </Section>
  );
}

function Faults({ totals }: Report): ReactElement {
  return (
    <Section title={t('faults.title')} description={t('faults.about')}>
      <Table
        label={t('faults.cause')}
        rows={DEVICE_FAULTS.filter((fault) => totals[fault])}
        keyOf={(fault) => fault}
        empty={<Nothing>{t('report.none')}</Nothing>}
        columns={[
          { title: t('faults.cause'), cell: (fault) => t(`faults.${fault}`) },
          { title: t('faults.count'), align: 'end', cell: (one) => formatNumber(totals[one] ?? 0) },
        ]}
      />
    </Section>
  );
}

function Totals(): ReactElement {
  const { tracking } = useApp().config();
  const [days, setDays] = useState(30);
  const found = useResource(loadAnalytics, { query: { days } });
  return (
    <Loaded resource={found}>
      {(report) => (
        <>
          <Section
            title={t('report.visits')}
            description={t('report.about')}
            action={<DaysField days={days} onChange={setDays} />}
          >
            <Figures
              figures={VISIT_EVENTS.map((event) => {
                const total = report.totals[event] ?? 0;
                const isTime = event === 'video_time';
                const value = isTime
                  ? formatDuration(Math.round(total / 1000))
                  : formatNumber(total);
                return { label: t(`events.${event}`), value };
              })}
            />
          </Section>
          {tracking?.analytics && <Clicks {...report} />}
          {tracking?.fingerprint && <Faults {...report} />}
        </>
      )}
    </Loaded>
  );
}

export default function AnalyticsScreen(): ReactElement {
  const { tracking } = useApp().config();
  if (tracking?.analytics || tracking?.fingerprint) return <Totals />;
  const text = t('report.offText', { setting: 'FOOTLIGHT_ANALYTICS' });
  return (
    <Card>
      <EmptyState icon={ChartLine} title={t('report.off')} text={text} />
    </Card>
  );
}

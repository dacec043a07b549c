import type { ReactElement } from 'react';
import type { Audience } from '#protocol/overview/routes.ts';
import { Figures } from '../ledger/parts.tsx';
import { formatDate, formatNumber } from '../locales/format.ts';
import { BarChart } from '../ui/BarChart.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

export function AudienceSection({ audience }: { audience: Audience }): ReactElement {
  const bars = audience.hours.map(({ at, viewers, rooms }) => ({
    heading: formatDate(at, { weekday: 'short', hour: 'numeric', minute: 'numeric' }),
    detail: t('audience.hour', { viewers: formatNumber(viewers), rooms: formatNumber(rooms) }),
    parts: [{ fill: 'bg-info', value: viewers }],
  }));
  const peak = Math.max(...audience.hours.map(({ viewers }) => viewers));
  return (
    <Section title={t('audience.title')} description={t('audience.about')}>
      <Figures
        figures={[
          { label: t('audience.viewers'), value: formatNumber(audience.viewers) },
          { label: t('audience.rooms'), value: formatNumber(audience.rooms) },
          { label: t('audience.peak'), value: formatNumber(peak) },
        ]}
      />
      <BarChart
        label={t('audience.chart')}
        bars={bars}
        ends={[bars[0]?.heading ?? '', bars.at(-1)?.heading ?? '']}
        format={formatNumber}
      />
    </Section>
  );
}

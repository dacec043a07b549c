import type { ReactElement } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { queueView } from '#protocol/moderation/staff-routes.ts';
import { Card } from '../../ui/Card.tsx';
import { TabPanel, Tabs } from '../../ui/Tabs.tsx';
import { CasePage } from './CasePage.tsx';
import { CaseTable } from './CaseTable.tsx';
import { MonthlyReport } from './MonthlyReport.tsx';
import { SiteTerms } from './SiteTerms.tsx';
import { t } from './texts.ts';

const TABS = [...queueView.options, 'month', 'terms'] as const;
const PANEL = 'gap-4 p-4 sm:p-6';

export default function CasesScreen(): ReactElement {
  const id = useParams()['*'];
  const [search, setSearch] = useSearchParams();
  if (id) return <CasePage key={id} id={id} />;
  return (
    <Card>
      <Tabs
        label={t('queue.label')}
        tabs={TABS.map((value) => ({ value, label: t(`tabs.${value}`) }))}
        value={TABS.find((tab) => tab === search.get('tab')) ?? 'open'}
        onChange={(tab) => setSearch({ tab }, { replace: true, state: { preventScroll: true } })}
      >
        {queueView.options.map((view) => (
          <TabPanel key={view} value={view} className={PANEL}>
            <CaseTable view={view} />
          </TabPanel>
        ))}
        <TabPanel value="month" className={PANEL}>
          <MonthlyReport />
        </TabPanel>
        <TabPanel value="terms" className={PANEL}>
          <SiteTerms />
        </TabPanel>
      </Tabs>
    </Card>
  );
}

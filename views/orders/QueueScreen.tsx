import type { ReactElement } from 'react';
import { useQuery } from '#views/media/useQuery.ts';
import { TabPanel, Tabs } from '#views/ui/Tabs.tsx';
import { ModelActions } from './ModelActions.tsx';
import { OffersForm } from './OffersForm.tsx';
import { OrderList } from './OrderList.tsx';
import { t } from './texts.ts';

const TABS = ['queue', 'offers'] as const;

export default function QueueScreen(): ReactElement {
  const query = useQuery();
  return (
    <Tabs
      label={t('screen')}
      tabs={TABS.map((value) => ({ value, label: t(`tabs.${value}`) }))}
      value={query.choice('tab', TABS)}
      onChange={(tab) => query.set('tab', tab)}
      className="gap-4"
    >
      <TabPanel value="queue">
        <OrderList
          side="model"
          actionsOf={(order, onChange) => <ModelActions {...{ order, onChange }} />}
        />
      </TabPanel>
      <TabPanel value="offers">
        <OffersForm />
      </TabPanel>
    </Tabs>
  );
}

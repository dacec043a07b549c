import { Upload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadOwnMedia } from '#actors/media/manager.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import { useLive } from '#views/shell/useLive.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Button } from '#views/ui/Button.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Section } from '#views/ui/Section.tsx';
import { TabPanel, Tabs } from '#views/ui/Tabs.tsx';
import { NoMedia } from '../MediaFrame.tsx';
import { t } from '../texts.ts';
import { useQuery } from '../useQuery.ts';
import { Emoticons } from './Emoticons.tsx';
import { ItemDialog } from './ItemDialog.tsx';
import { ItemRow } from './ItemRow.tsx';
import { ShopForm } from './ShopForm.tsx';

const TABS = ['items', 'emoticons', 'shop'] as const;
const CHANGES = [mediaEvents.upload];

export default function ManagerScreen(): ReactElement {
  const query = useQuery();
  const own = useResource(loadOwnMedia, {});
  const [isAdding, setAdding] = useState(false);
  useLive(CHANGES, () => isAdding || own.reload());

  return (
    <Tabs
      label={t('screens.manager')}
      tabs={TABS.map((value) => ({ value, label: t(`manager.tabs.${value}`) }))}
      value={query.choice('tab', TABS)}
      onChange={(tab) => query.set('tab', tab)}
      className="gap-4"
    >
      <TabPanel value="items">
        <Section
          title={t('manager.title')}
          description={t('manager.text')}
          action={
            <Button icon={Upload} onClick={() => setAdding(true)}>
              {t('manager.add')}
            </Button>
          }
        >
          <Loaded resource={own}>
            {({ mediaList }) =>
              mediaList.length === 0 ? (
                <NoMedia text={t('manager.empty')} />
              ) : (
                <ul className="-my-3 divide-y divide-line">
                  {mediaList.map((item) => (
                    <ItemRow key={item.id} item={item} onChange={own.reload} />
                  ))}
                </ul>
              )
            }
          </Loaded>
        </Section>
      </TabPanel>
      <TabPanel value="emoticons">
        <Emoticons />
      </TabPanel>
      <TabPanel value="shop">
        <Loaded resource={own}>
          {({ shop }) => <ShopForm shop={shop} onSaved={own.reload} />}
        </Loaded>
      </TabPanel>
      {isAdding && (
        <ItemDialog
          onClose={() => setAdding(false)}
          onSaved={() => {
            setAdding(false);
            own.reload();
          }}
        />
      )}
    </Tabs>
  );
}

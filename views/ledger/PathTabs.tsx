import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { TabPanel, Tabs } from '../ui/Tabs.tsx';

interface PathTabsProps {
  label: string;
  tabs: { value: string; label: string; content: ReactNode }[];
}

/** Tabs whose choice is in the address, so that it survives a reload and can be linked to. */
export function PathTabs({ label, tabs }: PathTabsProps): ReactElement {
  const [search, setSearch] = useSearchParams();
  const chosen = tabs.find(({ value }) => value === search.get('tab')) ?? tabs[0];
  return (
    <Tabs
      {...{ label, tabs }}
      value={chosen?.value ?? ''}
      onChange={(tab) => setSearch({ tab }, { replace: true })}
    >
      {tabs.map(({ value, content }) => (
        <TabPanel key={value} value={value} className="gap-4 pt-4 sm:gap-6 sm:pt-6">
          {content}
        </TabPanel>
      ))}
    </Tabs>
  );
}

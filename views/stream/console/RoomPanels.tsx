import { ExternalLink } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { CHAT_ALLOWED, type ChatAllowed } from '#protocol/account/settings.ts';
import { ChatPanel } from '../../room/ChatPanel.tsx';
import { SubjectEditor } from '../../room/SubjectEditor.tsx';
import { UserList } from '../../room/UserList.tsx';
import { useSettings } from '../../shell/useSettings.ts';
import { Earnings } from '../../tips/Earnings.tsx';
import { TipFeed } from '../../tips/TipFeed.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { TabPanel, Tabs } from '../../ui/Tabs.tsx';
import { Section } from './Section.tsx';
import { CONSOLE_TABS, ConsoleSlot } from './slots.tsx';
import { t } from './texts.ts';

type Panel = 'chat' | 'viewers' | 'tips' | 'setup';

interface RoomPanelsProps {
  hasTips: boolean;
  /** Whatever has no column of its own at this width. */
  setup: ReactNode;
}

export function RoomPanels({ hasTips, setup }: RoomPanelsProps): ReactElement {
  const [chosen, choose] = useState('chat');
  const panels: Panel[] = ['chat', 'viewers'];
  if (hasTips) panels.push('tips');
  if (setup) panels.push('setup');
  const tabs = [
    ...panels.map((value) => ({ value, label: t(`panels.${value}`) })),
    ...CONSOLE_TABS.map(({ value, label }) => ({ value, label: label() })),
  ];
  return (
    <Tabs
      label={t('panels.label')}
      tabs={tabs}
      value={tabs.some(({ value }) => value === chosen) ? chosen : 'chat'}
      onChange={choose}
      className="overflow-hidden border-line bg-surface max-md:flex-1 max-md:border-t md:w-84 md:shrink-0 md:rounded-card md:border 2xl:w-96 sideways:w-76 sideways:flex-none sideways:border-l"
    >
      <TabPanel value="chat" keepMounted>
        <ChatPanel />
      </TabPanel>
      <TabPanel value="viewers">
        <UserList />
      </TabPanel>
      {hasTips && (
        <TabPanel value="tips" keepMounted>
          <Tips />
        </TabPanel>
      )}
      <TabPanel value="setup" className="gap-3 overflow-y-auto bg-canvas p-3">
        {setup}
      </TabPanel>
      {CONSOLE_TABS.map(({ value, Panel }) => (
        <TabPanel key={value} value={value} className="gap-3 overflow-y-auto bg-canvas p-3">
          <ConsoleSlot parts={[Panel]} />
        </TabPanel>
      ))}
    </Tabs>
  );
}

export function Tips(): ReactElement {
  return (
    <>
      <Earnings className="p-3" />
      <TipFeed className="flex-1" />
    </>
  );
}

export function RoomSettings({ username }: { username: string }): ReactElement {
  const { values, save } = useSettings();
  return (
    <Section title={t('room.title')}>
      <SubjectEditor />
      <SelectField
        label={t('room.chatAllowed')}
        value={values.chat_allowed}
        onChange={(event) => save({ chat_allowed: event.target.value as ChatAllowed })}
      >
        {CHAT_ALLOWED.map((value) => (
          <option key={value} value={value}>
            {t(`room.${value}`)}
          </option>
        ))}
      </SelectField>
      <a
        href={`/${username}`}
        target="_blank"
        className="link inline-flex items-center gap-1.5 self-start text-sm"
      >
        {t('viewRoom')}
        <ExternalLink className="size-3.5" />
      </a>
    </Section>
  );
}

import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadOwnClub, saveClub } from '#actors/fanclubs/calls.ts';
import type { ClubSettings } from '#protocol/fanclubs/routes.ts';
import { FAN_LEVELS, MODEL_SHARE_PERCENT } from '#protocol/fanclubs/rules.ts';
import { MessageToMany } from '../inbox/MessageToMany.tsx';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { TabPanel, Tabs } from '../ui/Tabs.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { FanList } from './FanList.tsx';
import { Posts } from './Posts.tsx';
import { t } from './texts.ts';

const TABS = ['club', 'posts', 'fans', 'message'] as const;

export default function OwnClubScreen(): ReactElement {
  const { username } = useIdentity().user;
  const [tab, setTab] = useState<(typeof TABS)[number]>('club');
  const club = useResource(loadOwnClub);
  return (
    <Tabs
      label={t('own.tabs.label')}
      tabs={TABS.map((value) => ({ value, label: t(`own.tabs.${value}`) }))}
      value={tab}
      onChange={setTab}
      className="gap-4"
    >
      <TabPanel value="club" keepMounted>
        <Section
          title={t('own.title')}
          description={t('own.share', { percent: MODEL_SHARE_PERCENT })}
          action={
            <Link to={`/${username}/fanclub`} className={buttonClass({ variant: 'secondary' })}>
              {t('own.view')}
            </Link>
          }
        >
          <Loaded resource={club}>{(settings) => <ClubForm club={settings} />}</Loaded>
        </Section>
      </TabPanel>
      <TabPanel value="posts">
        <Posts username={username} />
      </TabPanel>
      <TabPanel value="fans">
        <Section title={t('fans.title')}>
          <FanList username={username} />
        </Section>
      </TabPanel>
      <TabPanel value="message">
        <MessageToMany />
      </TabPanel>
    </Tabs>
  );
}

function ClubForm({ club }: { club: ClubSettings }): ReactElement {
  const { toast } = useApp();
  const save = useAction(saveClub, () => toast({ appearance: 'success', text: t('own.saved') }));
  return (
    <form
      className="flex flex-col gap-5"
      onSubmit={(event) => {
        event.preventDefault();
        const {
          enabled,
          showsFans,
          description = '',
          supporter,
          insider,
          legend,
        } = valuesOf(event.currentTarget);
        const prices = {
          supporter: Number(supporter),
          insider: Number(insider),
          legend: Number(legend),
        };
        save.run({ enabled: enabled === 'on', showsFans: showsFans === 'on', description, prices });
      }}
    >
      <Switch
        name="enabled"
        label={t('own.enabled')}
        hint={t('own.enabledHint')}
        defaultChecked={club.enabled}
      />
      <TextArea
        name="description"
        label={t('own.description')}
        maxLength={1000}
        defaultValue={club.description}
      />
      <div className="grid gap-3 sm:grid-cols-3">
        {FAN_LEVELS.map((level) => (
          <TextField
            key={level}
            required
            name={level}
            type="number"
            min={1}
            max={100_000}
            label={t('own.price', { level: t(`levels.${level}`) })}
            defaultValue={club.prices[level]}
          />
        ))}
        <p className="text-xs text-muted sm:col-span-3">{t('own.priceHint')}</p>
      </div>
      <Switch name="showsFans" label={t('own.showsFans')} defaultChecked={club.showsFans} />
      {save.errorText && <Notice tone="error">{save.errorText}</Notice>}
      <Button type="submit" className="self-start" busy={save.isBusy}>
        {t('own.save')}
      </Button>
    </form>
  );
}

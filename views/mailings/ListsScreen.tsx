import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { chooseList, loadSubscriptions } from '#actors/mailings/calls.ts';
import { MAILING_LISTS, type MailingList } from '#protocol/mailings/routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

function ListSwitch({ list, wasOn }: { list: MailingList; wasOn: boolean }): ReactElement {
  const [isOn, setOn] = useState(wasOn);
  const choosing = useAction(chooseList, ({ lists }) => setOn(lists.includes(list)));
  return (
    <Switch
      label={t(`lists.${list}`)}
      hint={t(`about.${list}`)}
      error={choosing.errorText}
      checked={choosing.isBusy ? !isOn : isOn}
      onChange={() => choosing.run({ body: { list, is_subscribed: !isOn } })}
    />
  );
}

export default function ListsScreen(): ReactElement {
  const { email, email_confirmed } = useIdentity().user;
  return (
    <Section title={t('choose')} description={t('lead', { email })}>
      {!email_confirmed && <Notice tone="warning">{t('unconfirmed')}</Notice>}
      <Loaded resource={useResource(loadSubscriptions, {})}>
        {({ lists }) =>
          MAILING_LISTS.map((list) => (
            <ListSwitch key={list} list={list} wasOn={lists.includes(list)} />
          ))
        }
      </Loaded>
      <Link to="/account/notifications" className="link self-start text-sm">
        {t('alerts')}
      </Link>
    </Section>
  );
}

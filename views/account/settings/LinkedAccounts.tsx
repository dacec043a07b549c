import { useState, type ReactElement, type ReactNode } from 'react';
import { linkAccount, loadLinks, unlinkAccount } from '#actors/account/profile.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { Button } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { CodeField, CurrentPasswordField, UsernameField } from '../fields.tsx';
import { SettingSwitch } from './SettingSwitch.tsx';
import { t } from './texts.ts';

function LinkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const linking = useAction(linkAccount, onClose);
  const [needsCode, setNeedsCode] = useState(false);
  const isAsked = accountRefusals.code_required.is(linking.error);
  if (isAsked && !needsCode) setNeedsCode(true);
  return (
    <ConfirmDialog
      title={t('links.add')}
      description={t('links.addText')}
      confirmLabel={t('links.confirm')}
      busy={linking.isBusy}
      error={isAsked ? undefined : linking.errorText}
      onConfirm={({ username = '', password = '', code }) =>
        linking.run({ body: { username, password, code } })
      }
      onClose={onClose}
    >
      <UsernameField required name="username" label={t('links.name')} hint={undefined} />
      <CurrentPasswordField label={t('links.password')} />
      {needsCode && <CodeField autoFocus />}
    </ConfirmDialog>
  );
}

export function LinkedAccounts(): ReactNode {
  const links = useResource(loadLinks, {});
  const removing = useAction(unlinkAccount, links.reload);
  const [isAdding, setAdding] = useState(false);
  const most = Number(useSettings().values.max_linked_accounts);
  const isModel = useIdentity().user.type === 'model';
  const names = links.data?.linkedAccounts ?? [];
  if (links.data?.may_link === false && names.length === 0) return null;
  return (
    <Section
      title={t('links.title')}
      description={t('links.lead', { most })}
      action={
        <Button
          variant="secondary"
          disabled={!links.data?.may_link || names.length >= most}
          onClick={() => setAdding(true)}
        >
          {t('links.add')}
        </Button>
      }
    >
      <Loaded resource={links}>
        {() => names.length === 0 && <p className="text-sm text-muted">{t('links.none')}</p>}
      </Loaded>
      <ul className="flex flex-col gap-3 empty:hidden">
        {names.map((username) => (
          <li key={username} className="flex items-center gap-3 text-sm font-medium">
            <Avatar name={username} size="sm" />
            <span className="min-w-0 flex-1 truncate">{username}</span>
            <Button
              size="sm"
              variant="secondary"
              busy={removing.isBusy && removing.input?.body.username === username}
              onClick={() => removing.run({ body: { username } })}
            >
              {t('links.remove')}
            </Button>
          </li>
        ))}
      </ul>
      {removing.errorText && <Notice tone="error">{removing.errorText}</Notice>}
      {isModel && <SettingSwitch name="hide_linked_accounts" />}
      {isAdding && (
        <LinkDialog
          onClose={() => {
            setAdding(false);
            links.reload();
          }}
        />
      )}
    </Section>
  );
}

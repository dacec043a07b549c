import type { ReactElement } from 'react';
import { grant } from '#actors/moderation/staff.ts';
import { accountFlag, type AccountFlag } from '#protocol/account/flags.ts';
import type { Role } from '#protocol/account/user.ts';
import type { UserRecord } from '#protocol/moderation/staff-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { Section } from '../../ui/Section.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from './texts.ts';

const ROLES: Role[] = ['SITE_MOD', 'FINANCE', 'STUDIO_OWNER', 'ADMIN', 'SUPER_ADMIN'];
/** Stored and reported, but nothing reads them. */
const INERT: AccountFlag[] = ['high_model_fraud', 'wl_transcode', 'LOVENSE_TESTER'];
const GRID = 'grid gap-x-10 gap-y-4 md:grid-cols-2';

export function Grants({ user, reload }: { user: UserRecord; reload: () => void }): ReactElement {
  const me = useIdentity().user;
  const granting = useAction(grant, reload);
  const held: string[] = [...user.roles, ...user.flags];

  function switchOf(name: Role | AccountFlag, isOpen: boolean, hint?: string): ReactElement {
    const asked = granting.input?.body.name === name ? granting.input.body : undefined;
    return (
      <Switch
        key={name}
        label={t(`grants.${name}`)}
        hint={hint}
        error={asked && granting.errorText}
        disabled={!me.isAdmin || !isOpen}
        checked={asked && !granting.error ? asked.value : held.includes(name)}
        onChange={({ target }) =>
          granting.run({
            params: { username: user.username },
            body: { name, value: target.checked },
          })
        }
      />
    );
  }

  return (
    <>
      <Section title={t('grants.roles')} description={t('grants.rolesText')}>
        <div className={GRID}>
          {ROLES.map((role) =>
            switchOf(role, user.id !== me.id && (me.isSuperAdmin || !role.endsWith('ADMIN'))),
          )}
        </div>
      </Section>
      <Section title={t('grants.flags')} description={t('grants.flagsText')}>
        <div className={GRID}>
          {accountFlag.options.map((flag) =>
            switchOf(flag, true, INERT.includes(flag) ? t('grants.inert', { flag }) : flag),
          )}
        </div>
      </Section>
    </>
  );
}

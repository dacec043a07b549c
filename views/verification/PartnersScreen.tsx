import { UserRoundPlus, UsersRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { invitePartner, loadPartnerships, removePartner } from '#actors/verification/calls.ts';
import type { Partnership } from '#protocol/verification/partner-routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { PartnershipTable } from './PartnershipTable.tsx';
import { t } from './texts.ts';
import { useNews } from './useNews.ts';

export default function PartnersScreen(): ReactElement {
  const partnerships = useResource(loadPartnerships, {});
  const { values, save } = useSettings();
  const [asking, setAsking] = useState<Partnership | 'invite'>();
  useNews(partnerships.reload);

  function finish(): void {
    setAsking(undefined);
    partnerships.reload();
  }
  const inviting = useAction(invitePartner, finish);
  const removing = useAction(removePartner, finish);
  function close(): void {
    setAsking(undefined);
    inviting.reset();
    removing.reset();
  }
  const hasPartner = partnerships.data?.partners.some(
    ({ status, is_cleared }) => status === 'consented' && is_cleared,
  );

  return (
    <>
      <Section
        title={t('partners.title')}
        description={t('partners.lead')}
        action={
          <Button icon={UserRoundPlus} onClick={() => setAsking('invite')}>
            {t('partners.invite')}
          </Button>
        }
      >
        <Loaded resource={partnerships}>
          {({ partners }) => (
            <PartnershipTable
              label={t('partners.screen')}
              rows={partners}
              empty={
                <EmptyState
                  icon={UsersRound}
                  title={t('partners.none')}
                  text={t('partners.noneText')}
                />
              }
              actions={(row) =>
                !row.ended_at && (
                  <Button size="sm" variant="secondary" onClick={() => setAsking(row)}>
                    {t('remove')}
                  </Button>
                )
              }
            />
          )}
        </Loaded>
      </Section>
      <Section title={t('partners.category')}>
        <Switch
          label={t('partners.group')}
          hint={t(hasPartner ? 'partners.groupHint' : 'partners.groupNeeds')}
          disabled={!hasPartner}
          checked={values.broadcast_category === 'group'}
          onChange={({ target }) => save({ broadcast_category: target.checked ? 'group' : 'solo' })}
        />
      </Section>
      {asking === 'invite' && (
        <ConfirmDialog
          title={t('partners.invite')}
          description={t('partners.inviteText')}
          confirmLabel={t('partners.send')}
          busy={inviting.isBusy}
          onConfirm={({ username = '' }) => inviting.run({ body: { username } })}
          onClose={close}
        >
          <TextField
            required
            name="username"
            label={t('username')}
            autoCapitalize="none"
            autoComplete="off"
            error={inviting.errorText}
          />
        </ConfirmDialog>
      )}
      {typeof asking === 'object' && (
        <ConfirmDialog
          danger
          title={t('partners.removeTitle', asking)}
          description={t('partners.removeText')}
          confirmLabel={t('remove')}
          busy={removing.isBusy}
          error={removing.errorText}
          onConfirm={() => removing.run({ params: { id: String(asking.id) } })}
          onClose={close}
        />
      )}
    </>
  );
}

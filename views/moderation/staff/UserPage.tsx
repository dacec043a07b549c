import { useState, type ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { liftSuspension, loadUser, openCase } from '#actors/moderation/staff.ts';
import { reportReason, type ReportReason } from '#protocol/moderation/cases.ts';
import type { UserRecord } from '#protocol/moderation/staff-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Section } from '../../ui/Section.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Notes } from '../room/Notes.tsx';
import { t as common } from '../texts.ts';
import { CaseTable } from './CaseTable.tsx';
import { Grants } from './Grants.tsx';
import { BackLink, Facts, SuspensionField } from './parts.tsx';
import { t } from './texts.ts';

export function UserBadges({ type, roles, suspended_until }: UserRecord): ReactElement {
  return (
    <span className="inline-flex flex-wrap gap-1 max-sm:justify-end">
      <Badge>{t(`users.${type}`)}</Badge>
      {roles.map((role) => (
        <Badge key={role} tone="info">
          {t(`grants.${role}`)}
        </Badge>
      ))}
      {suspended_until && <Badge tone="danger">{t('users.suspended')}</Badge>}
    </span>
  );
}

function Sanctions({ user, reload }: { user: UserRecord; reload: () => void }): ReactElement {
  const navigate = useNavigate();
  const [asking, ask] = useState<'open' | 'suspend' | 'lift'>();
  const close = (): void => ask(undefined);
  const opening = useAction(openCase, ({ case_id }) => void navigate(`/admin/cases/${case_id}`));
  const lifting = useAction(liftSuspension, () => {
    close();
    reload();
  });
  const acting = asking === 'lift' ? lifting : opening;
  const params = { username: user.username };
  return (
    <>
      <Button size="sm" variant="secondary" onClick={() => ask('open')}>
        {t('user.open')}
      </Button>
      <Button
        size="sm"
        variant={user.suspended_until ? 'secondary' : 'danger'}
        onClick={() => ask(user.suspended_until ? 'lift' : 'suspend')}
      >
        {t(user.suspended_until ? 'user.lift' : 'user.suspend')}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t(`user.${asking}`)}
          description={t(`user.${asking}Text`, params)}
          confirmLabel={t('actions.confirm')}
          danger={asking === 'suspend'}
          busy={acting.isBusy}
          error={acting.errorText}
          onClose={close}
          onConfirm={({ note = '', reason, suspend_days = '0' }) => {
            const grounds = { reason: reason as ReportReason, suspend_days: Number(suspend_days) };
            if (asking === 'lift') lifting.run({ params, body: { note } });
            else opening.run({ params, body: { note, ...grounds } });
          }}
        >
          {asking !== 'lift' && (
            <SelectField name="reason" label={t('queue.reason')} defaultValue="other">
              {reportReason.options.map((reason) => (
                <option key={reason} value={reason}>
                  {common(`reasons.${reason}`)}
                </option>
              ))}
            </SelectField>
          )}
          {asking === 'suspend' && <SuspensionField days={7} />}
          <TextArea
            name="note"
            required
            rows={3}
            label={t(asking === 'suspend' ? 'fields.explanation' : 'fields.note')}
          />
        </ConfirmDialog>
      )}
    </>
  );
}

export function UserPage({ username }: { username: string }): ReactElement {
  const me = useIdentity().user;
  const found = useResource(loadUser, { params: { username } });
  return (
    <>
      <BackLink to="/admin/users">{t('user.back')}</BackLink>
      <Loaded resource={found}>
        {({ user }) => (
          <>
            <Section title={user.username} action={<UserBadges {...user} />}>
              <Facts
                facts={[
                  [common('takedown.email'), user.email],
                  [t('users.joined'), formatDate(user.created_at)],
                  [t('user.whiteLabel'), user.home_domain],
                  [t('user.age'), t(user.is_age_verified ? 'user.verified' : 'user.unverified')],
                  [t('user.compliance'), t(`compliance.${user.compliance_status}`)],
                  [
                    t('case.suspendedUntil'),
                    user.suspended_until && formatDate(user.suspended_until),
                  ],
                ]}
              />
              <div className="flex flex-wrap gap-2 border-t border-line pt-4 empty:hidden">
                {me.isAdmin && (
                  <Link
                    to={`/admin/audit?user=${user.username}`}
                    className={buttonClass({ size: 'sm', variant: 'secondary' })}
                  >
                    {common('screens.audit')}
                  </Link>
                )}
                {user.id !== me.id && <Sanctions user={user} reload={found.reload} />}
              </div>
            </Section>
            <Section title={common('screens.cases')}>
              <CaseTable owner={user.username} />
            </Section>
            <Grants user={user} reload={found.reload} />
            <Section title={t('user.notes')}>
              <Notes username={user.username} />
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}

import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadCase } from '#actors/moderation/staff.ts';
import type { CaseRecord } from '#protocol/moderation/cases.ts';
import { formatDate } from '../../locales/format.ts';
import { translate } from '../../locales/texts.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { ReasonBadge, StateBadge } from '../badges.tsx';
import { t as common } from '../texts.ts';
import { CaseActions } from './CaseActions.tsx';
import { Deadline } from './CaseTable.tsx';
import { Evidence } from './Evidence.tsx';
import { BackLink, Facts, UserLink } from './parts.tsx';
import { t } from './texts.ts';

const ITEM = 'flex flex-col gap-2 py-3 text-sm first:pt-0 last:pb-0';
const PROSE = 'wrap-anywhere whitespace-pre-line';

function Summary({ record, reload }: { record: CaseRecord; reload: () => void }): ReactElement {
  const { id, path, held_until, suspended_until } = record;
  const told = record.authorityReports.map(
    ({ authority, reference, created_at }) =>
      `${authority}: ${reference}, ${formatDate(created_at)}`,
  );
  return (
    <Section
      title={`#${id} ${record.title}`}
      action={
        <>
          <ReasonBadge reason={record.reason} />
          <StateBadge state={record.state} />
          {record.is_removed && <Badge tone="warning">{t('case.removed')}</Badge>}
        </>
      }
    >
      {record.state === 'escalated' && <Notice tone="warning">{t('case.escalated')}</Notice>}
      {record.actions.includes('locate') && <Notice>{t('case.unlocated')}</Notice>}
      <Facts
        facts={[
          [t('case.owner'), <UserLink key="owner" name={record.owner} />],
          [t('case.opened'), formatDate(record.created_at)],
          [t('queue.deadline'), record.deadline_at && <Deadline {...record} />],
          [t('case.assignee'), record.assignee],
          [
            t('case.address'),
            path && (
              <Link to={path} target="_blank" className="link">
                {path}
              </Link>
            ),
          ],
          [t('case.heldUntil'), held_until && formatDate(held_until)],
          [t('case.suspendedUntil'), suspended_until && formatDate(suspended_until)],
          [t('case.authorities'), told.join('\n')],
        ]}
      />
      <CaseActions record={record} onDone={reload} />
    </Section>
  );
}

function Reports({ reportList }: CaseRecord): ReactElement {
  return (
    <Section title={t('case.reports')} description={reportList.length === 0 && t('case.noReports')}>
      <ul className="divide-y divide-line empty:hidden">
        {reportList.map(({ id, reason, reporter, claimant, details, created_at }) => (
          <li key={id} className={ITEM}>
            <p className="flex flex-wrap items-center gap-2">
              <UserLink name={reporter} fallback={claimant?.name ?? t('case.guest')} />
              <ReasonBadge reason={reason} />
              <span className="text-xs text-muted">{formatDate(created_at)}</span>
            </p>
            {details && <p className={PROSE}>{details}</p>}
            {claimant && (
              <Facts
                facts={[
                  [common('takedown.capacity'), common(`capacities.${claimant.capacity}`)],
                  [common('takedown.email'), claimant.email],
                  [common('takedown.signature'), claimant.signature],
                  [t('case.work'), claimant.work],
                  [common('takedown.postal_address'), claimant.postal_address],
                ]}
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function History({ history }: CaseRecord): ReactElement {
  return (
    <Section title={t('case.history')} description={history.length === 0 && t('case.noHistory')}>
      <ol className="divide-y divide-line empty:hidden">
        {history.map(({ id, action, actor, note, created_at }) => (
          <li key={id} className={ITEM}>
            <p>
              <b className="font-semibold">
                {translate({ key: `safety:history.${action}` }, action)}
              </b>{' '}
              <span className="text-xs text-muted">
                {actor} · {formatDate(created_at)}
              </span>
            </p>
            {note && <p className={PROSE}>{note}</p>}
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function CasePage({ id }: { id: string }): ReactElement {
  const found = useResource(loadCase, { params: { id } });
  return (
    <>
      <BackLink to="/admin/cases">{t('case.back')}</BackLink>
      <Loaded resource={found}>
        {({ case: record }) => (
          <>
            <Summary record={record} reload={found.reload} />
            {record.is_restricted ? (
              <Notice>{t('case.restricted')}</Notice>
            ) : (
              <>
                <Reports {...record} />
                <Evidence {...record} />
              </>
            )}
            <History {...record} />
          </>
        )}
      </Loaded>
    </>
  );
}

import type { ReactElement } from 'react';
import { decideApplication, loadRecord } from '#actors/verification/calls.ts';
import type { ListedApplication, PerformerRecord } from '#protocol/verification/review-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { formatDay } from '../days.ts';
import { countryName } from '../places.tsx';
import { t } from '../texts.ts';
import { Evidence, Verdict } from './Verdict.tsx';

function Facts({ record }: { record: PerformerRecord }): ReactElement {
  const { details, age_years: age, proof, liveness_code: code, signed_at } = record;
  const facts = [
    [t('details.legal_name'), details.legal_name],
    [t('details.birth_date'), t('review.born', { date: formatDay(details.birth_date), age })],
    [t('details.other_names'), details.other_names || '–'],
    [t('details.address'), details.address],
    [
      t(`documents.${details.document_type}`),
      `${details.document_number}, ${countryName(details.country)}`,
    ],
    [t('details.id_expires_on'), formatDay(details.id_expires_on)],
    [t('review.liveness'), proof === 'yoti' ? t('review.byYoti') : t('review.byCode', { code })],
    [t('review.signedAt'), signed_at ? formatDate(signed_at) : '–'],
  ];
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-3 text-sm">
      {facts.map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="font-medium wrap-break-word">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Accesses({ accesses }: Pick<PerformerRecord, 'accesses'>): ReactElement {
  return (
    <details className="text-sm">
      <summary className="cursor-pointer text-muted">{t('review.accesses')}</summary>
      <ul className="mt-2 flex flex-col gap-1">
        {accesses.map(({ username, action, at }, index) => (
          <li key={index} className="flex flex-wrap justify-between gap-x-4">
            {t(
              `review.access.${action.replace('record.', '') as 'read' | 'picture' | 'found' | 'export'}`,
              { username },
            )}
            <span className="text-muted">{formatDate(at)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function RecordDialog({
  application,
  onClose,
}: {
  application: ListedApplication;
  onClose: () => void;
}): ReactElement {
  const params = { id: String(application.id) };
  const opened = useResource(loadRecord, { params });
  const deciding = useAction(decideApplication, onClose);
  return (
    <Dialog
      size="lg"
      title={application.username}
      description={`${t(`review.purposes.${application.purpose}`)}. ${t('review.logged')}`}
      onClose={onClose}
    >
      <Loaded resource={opened}>
        {({ record }) => (
          <div className="flex flex-col gap-5">
            <Evidence pictures={record.pictures} />
            <Facts record={record} />
            {record.account_birth_date &&
              record.account_birth_date !== record.details.birth_date && (
                <Notice tone="warning">
                  {t('review.otherBirthDate', { date: formatDay(record.account_birth_date) })}
                </Notice>
              )}
            {record.reason && <Notice title={t('review.reason')}>{record.reason}</Notice>}
            <Accesses accesses={record.accesses} />
            {(record.status === 'pending' || record.status === 'approved') && (
              <Verdict
                checks={
                  record.status === 'pending'
                    ? ['adult', 'details', record.proof === 'yoti' ? 'face' : 'live']
                    : []
                }
                isBusy={deciding.isBusy}
                error={deciding.errorText}
                onDecide={(verdict) =>
                  deciding.run({
                    params,
                    body: { submitted_at: record.submitted_at ?? '', verdict },
                  })
                }
              />
            )}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

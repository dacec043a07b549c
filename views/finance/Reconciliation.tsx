import { Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import {
  loadReports,
  removeReport,
  uploadReport,
  type ReportUpload,
} from '#actors/finance/calls.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatDay } from '../ledger/format.ts';
import { Nothing, RowActions } from '../ledger/parts.tsx';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Field, SelectField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { Findings } from './Findings.tsx';
import { t } from './texts.ts';

function UploadFields({ billers }: { billers: string[] }): ReactElement {
  return (
    <>
      <SelectField name="biller" label={t('biller')}>
        {billers.map((biller) => (
          <option key={biller}>{biller}</option>
        ))}
      </SelectField>
      <Field label={t('reports.file')} hint={t('reports.fileHint')}>
        {(control) => (
          <input
            {...control}
            type="file"
            name="file"
            required
            accept=".csv,.tsv,.txt,text/csv"
            className="w-full text-sm file:mr-3 file:h-10 file:cursor-pointer file:rounded-control file:bg-soft file:px-4 file:font-semibold"
          />
        )}
      </Field>
      <SelectField name="date_order" label={t('reports.dates')}>
        <option value="">{t('reports.detect')}</option>
        <option value="day_first">{t('reports.dayFirst')}</option>
        <option value="month_first">{t('reports.monthFirst')}</option>
      </SelectField>
    </>
  );
}

function Reports({ onUploaded }: { onUploaded: (id: number) => void }): ReactElement {
  const resource = useResource(loadReports, {});
  const billers = resource.data?.billers ?? [];
  const upload = (
    <AskButton
      variant="primary"
      size="md"
      icon={Upload}
      label={t('reports.upload')}
      confirmLabel={t('reports.compare')}
      disabled={billers.length === 0}
      command={uploadReport}
      request={(values) =>
        ({ ...values, date_order: values.date_order || undefined }) as ReportUpload
      }
      onDone={({ id }) => onUploaded(id)}
    >
      {() => <UploadFields billers={billers} />}
    </AskButton>
  );
  return (
    <Section title={t('reports.title')} description={t('reports.about')} action={upload}>
      <Loaded resource={resource}>
        {({ reports }) => (
          <Table
            label={t('reports.list')}
            rows={reports}
            keyOf={(row) => row.id}
            empty={<Nothing>{t(billers.length > 0 ? 'reports.none' : 'reports.noOrders')}</Nothing>}
            columns={[
              {
                title: t('reports.file'),
                cell: (row) => <span className="font-medium wrap-anywhere">{row.name}</span>,
              },
              { title: t('biller'), cell: (row) => row.biller },
              {
                title: t('reports.days'),
                cell: (row) => `${formatDay(row.first_day)} – ${formatDay(row.last_day)}`,
              },
              { title: t('reports.lines'), align: 'end', cell: (row) => row.lines },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: ({ id }) => (
                  <RowActions>
                    <Link
                      to={`?tab=reconciliation&report=${id}`}
                      className={buttonClass({ variant: 'secondary', size: 'sm' })}
                    >
                      {t('open')}
                    </Link>
                    <AskButton
                      danger
                      variant="ghost"
                      label={t('remove')}
                      description={t('reports.removeAbout')}
                      command={removeReport}
                      request={() => ({ params: { id } })}
                      onDone={resource.reload}
                    />
                  </RowActions>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

export function Reconciliation(): ReactElement {
  const [search, setSearch] = useSearchParams();
  const id = Number(search.get('report'));
  return id ? (
    <Findings id={id} />
  ) : (
    <Reports
      onUploaded={(report) => setSearch({ tab: 'reconciliation', report: String(report) })}
    />
  );
}

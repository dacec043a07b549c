import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { loadPayments } from '#actors/finance/calls.ts';
import { paymentFilter, type PaymentFilter } from '#protocol/finance/records.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { formatCents } from '../ledger/format.ts';
import { Nothing } from '../ledger/parts.tsx';
import { formatDate } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass, IconButton } from '../ui/Button.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { PaymentDetail } from './PaymentDetail.tsx';
import { NoticeTable, StatusBadge } from './records.tsx';
import { t } from './texts.ts';

interface Query {
  filter: PaymentFilter;
  search?: string;
  page: number;
}

function PaymentList({
  query,
  onQuery,
}: {
  query: Query;
  onQuery: (query: Query) => void;
}): ReactElement {
  const resource = useResource(loadPayments, { query });
  const unmatched = resource.data?.unmatched ?? [];
  return (
    <>
      <Section title={t('payments.title')} description={t('payments.about')}>
        <form
          role="search"
          className="grid gap-3 sm:grid-cols-[1fr_14rem]"
          onSubmit={(event) => {
            event.preventDefault();
            onQuery({
              ...query,
              page: 1,
              search: valuesOf(event.currentTarget).search?.trim() || undefined,
            });
          }}
        >
          <TextField
            hideLabel
            name="search"
            label={t('payments.search')}
            placeholder={t('payments.search')}
            defaultValue={query.search}
            maxLength={200}
            trailing={
              <IconButton type="submit" size="sm" icon={Search} label={t('payments.find')} />
            }
          />
          <SelectField
            hideLabel
            label={t('payments.filter')}
            value={query.filter}
            onChange={(event) =>
              onQuery({ ...query, page: 1, filter: event.target.value as PaymentFilter })
            }
          >
            {paymentFilter.options.map((filter) => (
              <option key={filter} value={filter}>
                {t(`payments.filters.${filter}`)}
              </option>
            ))}
          </SelectField>
        </form>
        <Loaded resource={resource}>
          {({ payments, total }) => (
            <>
              <Table
                label={t('payments.tab')}
                rows={payments}
                keyOf={(row) => row.id}
                empty={<Nothing>{t('payments.none')}</Nothing>}
                columns={[
                  {
                    title: t('member'),
                    cell: (row) => <span className="font-medium">{row.username}</span>,
                  },
                  { title: t('time'), cell: (row) => formatDate(row.created_at) },
                  { title: t('biller'), cell: (row) => row.biller },
                  { title: t('status'), cell: (row) => <StatusBadge status={row.status} /> },
                  { title: t('amount'), align: 'end', cell: (row) => formatCents(row.price_cents) },
                  {
                    title: t('actions'),
                    hideTitle: true,
                    align: 'end',
                    cell: ({ id }) => (
                      <Link
                        to={`?tab=payments&order=${id}`}
                        className={buttonClass({ variant: 'secondary', size: 'sm' })}
                      >
                        {t('open')}
                      </Link>
                    ),
                  },
                ]}
              />
              <Pager
                page={query.page}
                total={total}
                perPage={PER_PAGE}
                onChange={(page) => onQuery({ ...query, page })}
              />
            </>
          )}
        </Loaded>
      </Section>
      {unmatched.length > 0 && (
        <Section title={t('notices.unmatched')} description={t('notices.unmatchedAbout')}>
          <NoticeTable notices={unmatched} />
        </Section>
      )}
    </>
  );
}

export function Payments(): ReactElement {
  const filter = paymentFilter.safeParse(useSearchParams()[0].get('filter')).data ?? 'all';
  const [query, onQuery] = useState<Query>({ filter, page: 1 });
  const id = useSearchParams()[0].get('order');
  return id ? <PaymentDetail id={id} /> : <PaymentList {...{ query, onQuery }} />;
}

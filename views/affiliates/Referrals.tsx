import { UsersRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadReferrals } from '#actors/affiliates/calls.ts';
import type { Referral } from '#protocol/affiliates/records.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { formatCents, formatDay } from '../ledger/format.ts';
import { formatNumber } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { t } from './texts.ts';

const columns = (): Column<Referral>[] => [
  {
    title: t('referrals.member'),
    cell: ({ number }) => t('referrals.number', { number: formatNumber(number) }),
  },
  { title: t('referrals.joined'), cell: ({ day }) => formatDay(day) },
  { title: t('statistics.campaign'), cell: ({ campaign }) => campaign || '–' },
  { title: t('tally.payments'), align: 'end', cell: ({ payments }) => formatNumber(payments) },
  {
    title: t('tally.commission_cents'),
    align: 'end',
    cell: ({ commission_cents }) => formatCents(commission_cents),
  },
];

export function Referrals(): ReactElement {
  const [page, setPage] = useState(1);
  const found = useResource(loadReferrals, { query: { page } });
  return (
    <Section title={t('referrals.title')} description={t('referrals.about')}>
      <Loaded resource={found}>
        {({ referrals, total }) => (
          <>
            <Table
              label={t('nav.referrals')}
              columns={columns()}
              rows={referrals}
              keyOf={({ number }) => number}
              empty={<EmptyState icon={UsersRound} title={t('referrals.none')} />}
            />
            <Pager page={page} total={total} perPage={PER_PAGE} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

import { useState, type ReactElement } from 'react';
import { loadAdjustments } from '#actors/finance/calls.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { Nothing } from '../ledger/parts.tsx';
import { formatDate } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { AdjustButton } from './AdjustButton.tsx';
import { t } from './texts.ts';

export function Adjustments(): ReactElement {
  const [page, setPage] = useState(1);
  const resource = useResource(loadAdjustments, { query: { page } });
  return (
    <Section
      title={t('adjustments.title')}
      description={t('adjustments.about')}
      action={<AdjustButton label={t('adjustments.new')} onDone={resource.reload} />}
    >
      <Loaded resource={resource}>
        {({ adjustments, total }) => (
          <>
            <Table
              label={t('adjustments.tab')}
              rows={adjustments}
              keyOf={(row) => row.id}
              empty={<Nothing>{t('adjustments.none')}</Nothing>}
              columns={[
                {
                  title: t('adjustments.account'),
                  cell: (row) => <span className="font-medium">{row.username}</span>,
                },
                { title: t('adjustments.kind'), cell: (row) => t(`adjustments.kinds.${row.kind}`) },
                {
                  title: t('adjustments.reason'),
                  cell: (row) => <span className="wrap-anywhere">{row.reason}</span>,
                },
                { title: t('adjustments.by'), cell: (row) => row.actor },
                { title: t('time'), cell: (row) => formatDate(row.created_at) },
                {
                  title: t('tokens'),
                  align: 'end',
                  cell: (row) => <TokenAmount amount={row.tokens} />,
                },
              ]}
            />
            <Pager {...{ page, total }} perPage={PER_PAGE} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

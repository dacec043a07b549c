import { useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { loadFindings, replayLine } from '#actors/finance/calls.ts';
import type { Finding } from '#protocol/finance/records.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatCents } from '../ledger/format.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { BackLink } from './BackLink.tsx';
import { Id } from './records.tsx';
import { t } from './texts.ts';

const amountOf = (cents: number | null): string => (cents === null ? '–' : formatCents(cents));

function Remedy({
  id,
  finding,
  onDone,
}: {
  id: number;
  finding: Finding;
  onDone: () => void;
}): ReactNode {
  const { problem, line, kind, order_id } = finding;
  if (line !== null && (problem === 'sale_missed' || problem === 'reversal_missed')) {
    return (
      <AskButton
        label={t('findings.replay')}
        description={t(`findings.replays.${kind}`)}
        command={replayLine}
        request={(values) => ({ params: { id }, body: { line, order_id: values.order_id } })}
        onDone={onDone}
      >
        {(field) =>
          kind === 'sale' && (
            <TextField
              {...field('order_id')}
              label={t('order')}
              hint={t('findings.orderHint')}
              required
              defaultValue={order_id ?? ''}
              autoComplete="off"
            />
          )
        }
      </AskButton>
    );
  }
  return (
    finding.our_cents !== null && (
      <Link
        to={`?tab=payments&order=${order_id}`}
        className={buttonClass({ variant: 'secondary', size: 'sm' })}
      >
        {t('findings.openOrder')}
      </Link>
    )
  );
}

export function Findings({ id }: { id: number }): ReactElement {
  const [page, setPage] = useState(1);
  const resource = useResource(loadFindings, { params: { id }, query: { page } });
  return (
    <>
      <BackLink tab="reconciliation">{t('reports.all')}</BackLink>
      <Loaded resource={resource}>
        {({ report, findings, total }) => (
          <Section
            title={report.name}
            description={t('findings.read', { count: report.lines, biller: report.biller })}
          >
            {report.skipped.length > 0 && (
              <Notice>{t('findings.skipped', { lines: report.skipped.join(', ') })}</Notice>
            )}
            <Notice tone={total === 0 ? 'success' : 'warning'}>
              {t('findings.count', { count: total })}
            </Notice>
            <Table
              label={t('findings.list')}
              rows={findings}
              keyOf={(row) => row.line ?? row.reference}
              empty={null}
              columns={[
                { title: t('findings.line'), cell: (row) => row.line ?? '–' },
                {
                  title: t('findings.problem'),
                  cell: (row) => t(`findings.problems.${row.problem}`),
                },
                { title: t('transaction'), cell: (row) => <Id>{row.reference}</Id> },
                {
                  title: t('findings.theirs'),
                  align: 'end',
                  cell: (row) => amountOf(row.their_cents),
                },
                { title: t('findings.ours'), align: 'end', cell: (row) => amountOf(row.our_cents) },
                {
                  title: t('actions'),
                  hideTitle: true,
                  align: 'end',
                  cell: (finding) => <Remedy {...{ id, finding }} onDone={resource.reload} />,
                },
              ]}
            />
            <Pager {...{ page, total }} perPage={PER_PAGE} onChange={setPage} />
          </Section>
        )}
      </Loaded>
    </>
  );
}

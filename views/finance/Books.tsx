import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadBooks, verifyLedger } from '#actors/finance/calls.ts';
import type { Books as Totals } from '#protocol/finance/records.ts';
import { formatCents, formatWorth } from '../ledger/format.ts';
import { Figures, Nothing } from '../ledger/parts.tsx';
import { formatNumber } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { PeriodFields, type PeriodProps } from './PeriodFields.tsx';
import { t } from './texts.ts';

const LINES = [
  ['owed_to_members', 1],
  ['owed_to_earners', 1],
  ['paid_out', 1],
  ['site_share', 1],
  ['debts', -1],
  ['expenses', -1],
  ['issued', 1],
] as const;

function Position({ books }: { books: Totals }): ReactElement {
  const figure = (
    name: 'owed_to_members' | 'owed_to_earners' | 'credit_uncollected' | 'promotion_used',
    note?: string,
  ) => ({
    label: t(`books.${name}`),
    value: formatWorth(books[name]),
    note,
  });
  return (
    <>
      <Figures
        figures={[
          figure('owed_to_members', t('books.bought', { amount: formatWorth(books.owed_bought) })),
          figure('owed_to_earners'),
          figure('credit_uncollected'),
          figure('promotion_used', t('books.left', { amount: formatWorth(books.promotion_left) })),
        ]}
      />
      <dl className="text-sm">
        {LINES.map(([name, sign]) => (
          <div
            key={name}
            className="flex items-center gap-4 border-t border-line py-2.5 first:border-0 last:border-line-strong last:font-semibold"
          >
            <dt className="flex-1">{t(`books.${name}`)}</dt>
            <dd className="max-sm:hidden">
              <TokenAmount amount={sign * books[name] || 0} />
            </dd>
            <dd className="min-w-28 text-right tabular-nums">
              {formatWorth(sign * books[name] || 0)}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Books({ period, onPeriod }: PeriodProps): ReactElement {
  const resource = useResource(loadBooks, { query: period });
  const check = useAction(verifyLedger);
  const button = (
    <Button
      variant="secondary"
      icon={ShieldCheck}
      busy={check.isBusy}
      onClick={() => check.run({})}
    >
      {t('books.check')}
    </Button>
  );
  return (
    <>
      <Section title={t('books.title')} description={t('books.about')} action={button}>
        {check.errorText && <Notice tone="error">{check.errorText}</Notice>}
        {check.isDone && check.output && (
          <Notice tone={check.output.ok ? 'success' : 'error'} title={check.output.summary}>
            {check.output.problems.map((problem) => (
              <p key={problem}>{problem}</p>
            ))}
          </Notice>
        )}
        <Loaded resource={resource}>{({ books }) => <Position books={books} />}</Loaded>
      </Section>
      <Section title={t('takings.title')} description={t('takings.about')}>
        <PeriodFields {...{ period, onPeriod }} />
        {resource.data && (
          <Table
            label={t('takings.list')}
            rows={resource.data.takings}
            keyOf={(row) => row.biller}
            empty={<Nothing>{t('takings.none')}</Nothing>}
            columns={[
              { title: t('biller'), cell: (row) => row.biller },
              { title: t('takings.sales'), align: 'end', cell: (row) => formatNumber(row.sales) },
              { title: t('takings.gross'), align: 'end', cell: (row) => formatCents(row.gross) },
              {
                title: t('takings.refunded'),
                align: 'end',
                cell: (row) => formatCents(row.refunded),
              },
              {
                title: t('takings.chargedBack'),
                align: 'end',
                cell: (row) => `${formatCents(row.charged_back)} (${row.chargebacks})`,
              },
              {
                title: t('takings.net'),
                align: 'end',
                cell: (row) => (
                  <strong>{formatCents(row.gross - row.refunded - row.charged_back)}</strong>
                ),
              },
            ]}
          />
        )}
      </Section>
    </>
  );
}

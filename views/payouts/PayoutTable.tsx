import type { ReactElement, ReactNode } from 'react';
import type { Payout, PayoutState } from '#protocol/payouts/records.ts';
import { formatCents, formatShortDate } from '../ledger/format.ts';
import { Nothing } from '../ledger/parts.tsx';
import { reword } from '../locales/language.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { t } from './texts.ts';

const TONES: Record<PayoutState, BadgeTone> = {
  requested: 'neutral',
  inRun: 'warning',
  approved: 'info',
  paid: 'success',
  failed: 'danger',
  cancelled: 'neutral',
};

export function StateBadge({ state }: { state: PayoutState }): ReactElement {
  return <Badge tone={TONES[state]}>{t(`states.${state}`)}</Badge>;
}

/** A studio's payout opens to show whose earnings it is made of. */
function Amount({ payout: { cents, lines } }: { payout: Payout }): ReactElement {
  const total = <span className="font-semibold">{formatCents(cents)}</span>;
  if (lines.length === 1 && !lines[0]?.is_cut) return total;
  return (
    <details>
      <summary className="cursor-pointer">{total}</summary>
      <ul className="mt-1 text-xs text-muted">
        {lines.map((line, index) => (
          <li key={index}>
            {t(line.is_cut ? 'table.cutLine' : 'table.ownLine', {
              username: line.username,
              amount: formatCents(line.cents),
            })}
          </li>
        ))}
      </ul>
    </details>
  );
}

interface PayoutTableProps {
  label: string;
  payouts: Payout[];
  empty?: string;
  showsPayee?: boolean;
  action: (payout: Payout) => ReactNode;
}

export function PayoutTable({
  label,
  payouts,
  empty = '',
  showsPayee,
  action,
}: PayoutTableProps): ReactElement {
  const payee: Column<Payout> = {
    title: t('table.payee'),
    cell: (row) => <span className="font-medium">{row.username}</span>,
  };
  const columns: Column<Payout>[] = [
    ...(showsPayee ? [payee] : []),
    { title: t('table.reference'), cell: (row) => `P${row.id}` },
    { title: t('table.requested'), cell: (row) => formatShortDate(row.created_at) },
    {
      title: t('table.account'),
      cell: (row) => <span className="whitespace-nowrap">•••• {row.account_hint}</span>,
    },
    {
      title: t('table.state'),
      cell: (row) => (
        <>
          <StateBadge state={row.state} />
          {row.reason && <p className="mt-1 max-w-56 text-xs text-muted">{reword(row.reason)}</p>}
        </>
      ),
    },
    { title: t('table.amount'), align: 'end', cell: (row) => <Amount payout={row} /> },
    { title: t('table.actions'), hideTitle: true, align: 'end', cell: action },
  ];
  return (
    <Table
      {...{ label, columns }}
      rows={payouts}
      keyOf={(row) => row.id}
      empty={<Nothing>{empty}</Nothing>}
    />
  );
}

import { useState, type ReactElement } from 'react';
import { periodEnding } from '#protocol/ledger/inputs.ts';
import { PathTabs } from '../ledger/PathTabs.tsx';
import { Adjustments } from './Adjustments.tsx';
import { Books } from './Books.tsx';
import { Exports } from './Exports.tsx';
import { Payments } from './Payments.tsx';
import { Reconciliation } from './Reconciliation.tsx';
import { SalesTax } from './SalesTax.tsx';
import { t } from './texts.ts';

export default function FinanceScreen(): ReactElement {
  const [period, onPeriod] = useState(() => periodEnding(Date.now(), 30));
  const dated = { period, onPeriod };
  return (
    <PathTabs
      label={t('title')}
      tabs={[
        { value: 'books', label: t('books.tab'), content: <Books {...dated} /> },
        { value: 'payments', label: t('payments.tab'), content: <Payments /> },
        { value: 'reconciliation', label: t('reports.tab'), content: <Reconciliation /> },
        { value: 'adjustments', label: t('adjustments.tab'), content: <Adjustments /> },
        { value: 'tax', label: t('tax.tab'), content: <SalesTax {...dated} /> },
        { value: 'exports', label: t('exports.tab'), content: <Exports {...dated} /> },
      ]}
    />
  );
}

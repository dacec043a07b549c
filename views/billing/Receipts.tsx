import { ReceiptText } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadDescriptor, loadReceipts } from '#actors/billing/calls.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { RECEIPTS_PER_PAGE, type Receipt } from '#protocol/billing/shop-routes.ts';
import { formatDate } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { formatDollars } from './dollars.ts';
import { nameOfGoods } from './names.ts';
import { t } from './texts.ts';
import { useLobbyEvent } from '../shell/useLive.ts';

const statusOf = ({ status }: Receipt): string =>
  t(`receipts.${status === 'refunded' || status === 'charged_back' ? status : 'paid'}`);

function ReceiptDialog({
  receipt,
  onClose,
}: {
  receipt: Receipt;
  onClose: () => void;
}): ReactElement {
  const descriptor = useResource(loadDescriptor).data?.descriptor;
  const lines = [
    [t('receipts.item'), nameOfGoods(receipt)],
    [t('receipts.kind'), t(`receipts.kinds.${receipt.kind}`)],
    [t('receipts.amount'), formatDollars(receipt.amount)],
    [t('receipts.date'), formatDate(receipt.paid_at)],
    [t('shop.methods'), t(`methods.${receipt.method}`)],
    [t('receipts.descriptor'), receipt.method === 'credit' ? descriptor : undefined],
    [t('receipts.status'), statusOf(receipt)],
    [t('receipts.order'), receipt.order_id],
  ].filter(([, value]) => value);
  return (
    <Dialog title={t('receipts.one')} onClose={onClose}>
      <dl className="divide-y divide-line text-sm">
        {lines.map(([name, value]) => (
          <div key={name} className="flex justify-between gap-6 py-2.5">
            <dt className="shrink-0 text-muted">{name}</dt>
            <dd className="text-right font-medium wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function Receipts(): ReactElement {
  const [page, setPage] = useState(1);
  const [open, setOpen] = useState<Receipt>();
  const list = useResource(loadReceipts, page);
  useLobbyEvent(billingEvents.payment, list.reload);
  const columns: Column<Receipt>[] = [
    { title: t('receipts.date'), cell: ({ paid_at }) => formatDate(paid_at) },
    { title: t('receipts.item'), cell: nameOfGoods },
    {
      title: t('receipts.status'),
      cell: (row) => (
        <Badge tone={row.status === 'paid' ? 'success' : 'warning'}>{statusOf(row)}</Badge>
      ),
    },
    { title: t('receipts.amount'), align: 'end', cell: ({ amount }) => formatDollars(amount) },
    {
      title: t('receipts.one'),
      ...{ align: 'end', hideTitle: true },
      cell: (row) => (
        <Button size="sm" variant="secondary" onClick={() => setOpen(row)}>
          {t('receipts.one')}
        </Button>
      ),
    },
  ];

  return (
    <Section title={t('receipts.title')}>
      <Loaded resource={list}>
        {({ receipts, total }) => (
          <>
            <Table
              label={t('receipts.title')}
              columns={columns}
              rows={receipts}
              keyOf={({ order_id }) => order_id}
              empty={<EmptyState icon={ReceiptText} title={t('receipts.none')} />}
            />
            <Pager {...{ page, total }} perPage={RECEIPTS_PER_PAGE} onChange={setPage} />
          </>
        )}
      </Loaded>
      {open && <ReceiptDialog receipt={open} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}

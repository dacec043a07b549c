import type { ReactElement } from 'react';
import { decidePayment, loadPayment } from '#actors/finance/calls.ts';
import type { Payment } from '#protocol/finance/records.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatCents } from '../ledger/format.ts';
import { Figures, Nothing, ReasonField } from '../ledger/parts.tsx';
import { formatDate } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { AdjustButton } from './AdjustButton.tsx';
import { BackLink } from './BackLink.tsx';
import { Id, NoticeTable, StatusBadge } from './records.tsx';
import { t } from './texts.ts';

function actionsFor({ status, sale_id }: Payment) {
  if (status === 'paid') return ['refund', 'record_refund', 'record_chargeback'] as const;
  if (status === 'review' || status === 'unsure') return ['credit', 'dismiss'] as const;
  return sale_id || status === 'charging' ? [] : (['credit'] as const);
}

function Decisions({ payment, onDone }: { payment: Payment; onDone: () => void }): ReactElement[] {
  return actionsFor(payment).map((action) => (
    <AskButton
      key={action}
      danger={action !== 'credit'}
      label={t(`decide.${action}`)}
      description={t(`decide.${action}About`, { amount: formatCents(payment.price_cents) })}
      command={decidePayment}
      request={({ reason = '', reference = '' }) => ({
        params: { id: payment.id },
        body: action === 'credit' ? { action, reason, reference } : { action, reason },
      })}
      onDone={onDone}
    >
      {(field) => (
        <>
          {action === 'credit' && (
            <TextField
              {...field('reference')}
              label={t('decide.reference')}
              required
              autoComplete="off"
            />
          )}
          <ReasonField field={field} />
        </>
      )}
    </AskButton>
  ));
}

export function PaymentDetail({ id }: { id: string }): ReactElement {
  const resource = useResource(loadPayment, { params: { id } });
  const onDone = resource.reload;
  return (
    <>
      <BackLink tab="payments">{t('payments.filters.all')}</BackLink>
      <Loaded resource={resource}>
        {({ payment, standing, notices, recipients }) => (
          <>
            <Section
              title={t('detail.title', {
                amount: formatCents(payment.price_cents),
                username: payment.username,
              })}
              description={`${payment.biller} · ${formatDate(payment.created_at)}`}
              action={<Decisions {...{ payment, onDone }} />}
            >
              <dl className="grid grid-cols-[auto_1fr] items-center gap-x-6 gap-y-2 text-sm [&_dt]:text-muted">
                <dt>{t('status')}</dt>
                <dd>
                  <StatusBadge status={payment.status} />
                </dd>
                <dt>{t('tokens')}</dt>
                <dd>
                  <TokenAmount amount={payment.tokens} />
                </dd>
                <dt>{t('order')}</dt>
                <dd>
                  <Id>{payment.id}</Id>
                </dd>
                <dt>{t('transaction')}</dt>
                <dd>
                  <Id>{payment.sale_id}</Id>
                </dd>
              </dl>
              <NoticeTable notices={notices} />
            </Section>
            <Section
              title={t('detail.buyer')}
              description={t('detail.buyerAbout')}
              action={
                standing.debt > 0 && (
                  <AdjustButton
                    label={t('adjustments.kinds.forgive')}
                    preset={{ kind: 'forgive', username: payment.username }}
                    onDone={onDone}
                  />
                )
              }
            >
              <Figures
                figures={(['tokens', 'debt', 'credit_owed'] as const).map((name) => ({
                  label: t(`detail.${name}`),
                  value: <TokenAmount amount={standing[name]} />,
                }))}
              />
            </Section>
            <Section title={t('detail.recipients')} description={t('detail.recipientsAbout')}>
              <Table
                label={t('detail.earners')}
                rows={recipients}
                keyOf={(row) => row.username}
                empty={<Nothing>{t('detail.noRecipients')}</Nothing>}
                columns={[
                  { title: t('detail.earner'), cell: (row) => row.username },
                  {
                    title: t('tokens'),
                    align: 'end',
                    cell: (row) => <TokenAmount amount={row.tokens} />,
                  },
                  {
                    title: t('actions'),
                    hideTitle: true,
                    align: 'end',
                    cell: (row) => (
                      <AdjustButton
                        label={t('adjustments.kinds.forfeit')}
                        preset={{ kind: 'forfeit', username: row.username }}
                        onDone={onDone}
                      />
                    ),
                  },
                ]}
              />
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}

import type { ReactElement } from 'react';
import { loadTax, setTaxRate } from '#actors/finance/calls.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { CountryField } from '../ledger/CountryField.tsx';
import { countryName, formatCents } from '../ledger/format.ts';
import { Nothing } from '../ledger/parts.tsx';
import { useResource } from '../shell/useResource.ts';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { PeriodFields, type PeriodProps } from './PeriodFields.tsx';
import { t } from './texts.ts';

const placeOf = ({ country, state }: { country: string; state: string }): string =>
  country ? [countryName(country), state].filter(Boolean).join(', ') : t('tax.unknown');

export function SalesTax({ period, onPeriod }: PeriodProps): ReactElement {
  const resource = useResource(loadTax, { query: period });
  const common = { command: setTaxRate, onDone: resource.reload };
  const add = (
    <AskButton
      {...common}
      size="md"
      label={t('tax.set')}
      request={({ country = '', state = '', percent }) => ({
        body: { country, state, percent: Number(percent) },
      })}
    >
      {(field) => (
        <>
          <CountryField field={field} />
          <TextField
            {...field('state')}
            label={t('tax.state')}
            hint={t('tax.stateHint')}
            maxLength={3}
            autoComplete="off"
          />
          <TextField
            {...field('percent')}
            label={t('tax.percent')}
            type="number"
            min={0}
            max={50}
            step={0.001}
            required
          />
        </>
      )}
    </AskButton>
  );
  return (
    <>
      <Section title={t('tax.due')} description={t('tax.dueAbout')}>
        <PeriodFields {...{ period, onPeriod }} />
        <Loaded resource={resource}>
          {({ due }) => (
            <Table
              label={t('tax.dueList')}
              rows={due}
              keyOf={placeOf}
              empty={<Nothing>{t('takings.none')}</Nothing>}
              columns={[
                { title: t('tax.place'), cell: placeOf },
                { title: t('takings.net'), align: 'end', cell: (row) => formatCents(row.gross) },
                {
                  title: t('tax.tax'),
                  align: 'end',
                  cell: (row) => <strong>{formatCents(row.tax)}</strong>,
                },
              ]}
            />
          )}
        </Loaded>
      </Section>
      <Section title={t('tax.rates')} description={t('tax.ratesAbout')} action={add}>
        {resource.data && (
          <Table
            label={t('tax.rateList')}
            rows={resource.data.rates}
            keyOf={placeOf}
            empty={<Nothing>{t('tax.noRates')}</Nothing>}
            columns={[
              { title: t('tax.place'), cell: placeOf },
              { title: t('tax.rate'), align: 'end', cell: (row) => `${row.percent}%` },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: (row) => (
                  <AskButton
                    {...common}
                    danger
                    variant="ghost"
                    label={t('remove')}
                    description={placeOf(row)}
                    request={() => ({ body: { ...row, percent: null } })}
                  />
                ),
              },
            ]}
          />
        )}
      </Section>
    </>
  );
}

import type { ReactElement } from 'react';
import { cancelPayout, loadOverview, requestPayout, setAutomatic } from '#actors/payouts/calls.ts';
import type { PayoutOverview } from '#protocol/payouts/records.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatCents, formatShortDate } from '../ledger/format.ts';
import { Figures } from '../ledger/parts.tsx';
import { describeFailure } from '../locales/failure.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Table } from '../ui/Table.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { BankSection } from './BankSection.tsx';
import { PayoutTable, StateBadge } from './PayoutTable.tsx';
import { TaxFormSection } from './TaxFormSection.tsx';
import { t } from './texts.ts';

interface PartProps {
  overview: PayoutOverview;
  onChange: () => void;
}

const isPaidByStudio = ({ obstacles }: PayoutOverview): boolean =>
  obstacles.includes('paid_by_studio');

function Balance({ overview, onChange }: PartProps): ReactElement {
  const { payable_cents, held_cents, uncollected_cents, details } = overview;
  const obstacles = isPaidByStudio(overview) ? (['paid_by_studio'] as const) : overview.obstacles;
  const automatic = useAction(setAutomatic, onChange);
  const request = (
    <AskButton
      variant="primary"
      size="md"
      label={t('request')}
      description={t('requestAbout', {
        amount: formatCents(payable_cents),
        hint: details?.account_hint,
      })}
      disabled={obstacles.length > 0}
      command={requestPayout}
      request={() => ({})}
      onDone={onChange}
    />
  );
  return (
    <Section title={t('balance')} action={request}>
      <Figures
        figures={[
          {
            label: t('payable'),
            value: formatCents(payable_cents),
            note: t('minimum', { amount: formatCents(overview.minimum_cents) }),
          },
          {
            label: t('held'),
            value: formatCents(held_cents),
            note: t('heldFor', { count: overview.holding_days }),
          },
          uncollected_cents > 0 && {
            label: t('uncollected'),
            value: formatCents(uncollected_cents),
            note: t('uncollectedAbout'),
          },
        ]}
      />
      {obstacles.length > 0 && (
        <Notice>
          {obstacles.map((one) => (
            <p key={one}>{describeFailure(payoutRefusals[one]())}</p>
          ))}
        </Notice>
      )}
      {!isPaidByStudio(overview) && (
        <Switch
          label={t('automatic')}
          hint={t('automaticAbout')}
          error={automatic.errorText}
          checked={overview.is_automatic}
          onChange={(event) => automatic.run({ body: { is_automatic: event.target.checked } })}
        />
      )}
    </Section>
  );
}

function History({ overview: { payouts, via_studio }, onChange }: PartProps): ReactElement {
  return (
    <>
      <Section title={t('history')}>
        <PayoutTable
          label={t('historyList')}
          payouts={payouts}
          empty={t('none')}
          action={({ id, state }) =>
            (state === 'requested' || state === 'inRun') && (
              <AskButton
                label={t('cancel')}
                description={t('cancelAbout')}
                command={cancelPayout}
                request={() => ({ params: { id } })}
                onDone={onChange}
              />
            )
          }
        />
      </Section>
      {via_studio.length > 0 && (
        <Section title={t('viaStudio')} description={t('viaStudioAbout')}>
          <Table
            label={t('viaStudioList')}
            rows={via_studio}
            keyOf={(row) => row.id}
            empty={null}
            columns={[
              { title: t('table.requested'), cell: (row) => formatShortDate(row.created_at) },
              { title: t('table.state'), cell: (row) => <StateBadge state={row.state} /> },
              { title: t('table.amount'), align: 'end', cell: (row) => formatCents(row.cents) },
            ]}
          />
        </Section>
      )}
    </>
  );
}

export default function PayoutsScreen(): ReactElement {
  const resource = useResource(loadOverview, {});
  return (
    <Loaded resource={resource}>
      {(overview) => {
        const props = { overview, onChange: resource.reload };
        return (
          <>
            <Balance {...props} />
            <div className="grid gap-4 sm:gap-6 md:grid-cols-2">
              <BankSection {...props} />
              <TaxFormSection {...props} />
            </div>
            <History {...props} />
          </>
        );
      }}
    </Loaded>
  );
}

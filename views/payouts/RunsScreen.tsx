import { Download } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import {
  approveRun,
  discardRun,
  loadRuns,
  prepareRun,
  saveBankFile,
  settleRun,
  stopPayout,
} from '#actors/payouts/calls.ts';
import type { Payout, PayoutRun, PayoutState } from '#protocol/payouts/records.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatCents, formatShortDate } from '../ledger/format.ts';
import { ReasonField } from '../ledger/parts.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { PayoutTable } from './PayoutTable.tsx';
import { t } from './texts.ts';

function StopButton({
  payout: { id, state, username },
  onDone,
}: {
  payout: Payout;
  onDone: () => void;
}): ReactNode {
  if (state === 'failed' || state === 'cancelled') return null;
  const outcome = state === 'approved' || state === 'paid' ? 'failed' : 'rejected';
  return (
    <AskButton
      danger
      label={t(`runs.${outcome}`)}
      description={t(`runs.${outcome}About`, { username })}
      command={stopPayout}
      request={({ reason = '' }) => ({ params: { id }, body: { outcome, reason } }) as const}
      onDone={onDone}
    >
      {(field) => <ReasonField field={field} hint={t('runs.reasonHint')} />}
    </AskButton>
  );
}

function Run({ run, onDone }: { run: PayoutRun; onDone: () => void }): ReactElement {
  const { id, payouts, prepared_by, approved_by, downloads } = run;
  const { username } = useIdentity().user;
  const centsIn = (...states: PayoutState[]): number =>
    payouts.reduce((sum, one) => sum + (states.includes(one.state) ? one.cents : 0), 0);
  const [unapproved, atBank] = [centsIn('inRun'), centsIn('approved')];
  const needsColleague =
    prepared_by === username ||
    payouts.some((one) => one.username === username && one.state === 'inRun');
  const common = { onDone, request: () => ({ params: { id } }) };

  const actions = (
    <>
      {unapproved > 0 && (
        <>
          <AskButton
            {...common}
            label={t('runs.discard')}
            description={t('runs.discardAbout')}
            command={discardRun}
          />
          <AskButton
            variant="primary"
            label={t('runs.approve')}
            description={t('runs.approveAbout', { amount: formatCents(unapproved) })}
            disabled={needsColleague}
            command={approveRun}
            request={() => ({ params: { id }, body: { expected_cents: unapproved } })}
            onDone={onDone}
          />
        </>
      )}
      {atBank > 0 && (
        <>
          <AskButton
            icon={Download}
            label={t('runs.file')}
            confirmLabel={t('runs.download')}
            description={t('runs.fileAbout')}
            command={saveBankFile}
            request={() => id}
            onDone={onDone}
          >
            {() =>
              downloads > 0 && (
                <Notice tone="warning">{t('runs.downloaded', { count: downloads })}</Notice>
              )
            }
          </AskButton>
          <AskButton
            {...common}
            variant="primary"
            label={t('runs.settle')}
            description={t('runs.settleAbout', { amount: formatCents(atBank) })}
            command={settleRun}
          />
        </>
      )}
    </>
  );
  return (
    <Section
      title={t('runs.run', { id, amount: formatCents(centsIn('inRun', 'approved', 'paid')) })}
      description={t(approved_by ? 'runs.byTwo' : 'runs.byOne', {
        prepared_by,
        approved_by,
        date: formatShortDate(run.created_at),
      })}
      action={actions}
    >
      {unapproved > 0 && needsColleague && <Notice>{t('runs.needsColleague')}</Notice>}
      <PayoutTable
        showsPayee
        label={t('runs.list', { id })}
        payouts={payouts}
        action={(payout) => <StopButton {...{ payout, onDone }} />}
      />
    </Section>
  );
}

export default function RunsScreen(): ReactElement {
  const [page, setPage] = useState(1);
  const resource = useResource(loadRuns, { query: { page } });
  const onDone = resource.reload;
  const prepare = (
    <AskButton
      variant="primary"
      size="md"
      label={t('runs.prepare')}
      description={t('runs.prepareAbout')}
      command={prepareRun}
      request={() => ({})}
      onDone={onDone}
    />
  );
  return (
    <Loaded resource={resource}>
      {({ waiting, runs, total, per_page }) => (
        <>
          <Section title={t('runs.waiting')} description={t('runs.about')} action={prepare}>
            <PayoutTable
              showsPayee
              label={t('runs.waitingList')}
              payouts={waiting}
              empty={t('runs.noneWaiting')}
              action={(payout) => <StopButton {...{ payout, onDone }} />}
            />
          </Section>
          {runs.map((run) => (
            <Run key={run.id} {...{ run, onDone }} />
          ))}
          <Pager {...{ page, total }} perPage={per_page} onChange={setPage} />
        </>
      )}
    </Loaded>
  );
}

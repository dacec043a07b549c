import { Handshake } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { decideAffiliate, loadAffiliates, setAffiliatePercent } from '#actors/affiliates/calls.ts';
import type { AffiliateState, ListedAffiliate } from '#protocol/affiliates/records.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatCents, formatShortDate } from '../ledger/format.ts';
import { ReasonField, RowActions } from '../ledger/parts.tsx';
import { formatNumber } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { formatPercent } from './format.ts';
import { t } from './texts.ts';

type Decision = 'approve' | 'reject' | 'pause' | 'resume';

const STATES: Record<AffiliateState, { tone: BadgeTone; decisions: Decision[] }> = {
  applied: { tone: 'accent', decisions: ['reject', 'approve'] },
  active: { tone: 'success', decisions: ['pause'] },
  paused: { tone: 'warning', decisions: ['resume'] },
  rejected: { tone: 'neutral', decisions: [] },
};

interface RowProps {
  affiliate: ListedAffiliate;
  onDone: () => void;
}

function Actions({ affiliate: { username, state, percent }, onDone }: RowProps): ReactElement {
  const params = { username };
  return (
    <RowActions>
      {state !== 'rejected' && (
        <AskButton
          label={t('staff.setPercent')}
          confirmLabel={t('staff.save')}
          description={t('staff.setPercentText')}
          command={setAffiliatePercent}
          request={(values) => ({ params, body: { percent: Number(values.percent) } })}
          onDone={onDone}
        >
          {(field) => (
            <TextField
              {...{ ...field('percent'), type: 'number', min: 1, max: 50, required: true }}
              label={t('staff.percentField')}
              defaultValue={percent}
            />
          )}
        </AskButton>
      )}
      {STATES[state].decisions.map((decision) => {
        const isAgainst = decision === 'reject' || decision === 'pause';
        return (
          <AskButton
            key={decision}
            variant={isAgainst ? 'secondary' : 'primary'}
            danger={isAgainst}
            label={t(`staff.${decision}`)}
            title={t(`staff.${decision}Title`, params)}
            description={t(`staff.${decision}Text`)}
            command={decideAffiliate}
            request={({ reason = '' }) => ({
              params,
              body: isAgainst ? { decision, reason } : { decision },
            })}
            onDone={onDone}
          >
            {(field) => isAgainst && <ReasonField field={field} />}
          </AskButton>
        );
      })}
    </RowActions>
  );
}

function Row({ affiliate, onDone }: RowProps): ReactElement {
  const { username, code, state, plan, reason, lookalikes, created_at } = affiliate;
  const figures = [
    [t('staff.percent'), formatPercent(affiliate.percent)],
    [t('staff.members'), formatNumber(affiliate.members)],
    [t('tally.payments'), formatNumber(affiliate.payments)],
    [t('staff.reversals'), formatNumber(affiliate.reversals)],
    [t('tally.commission_cents'), formatCents(affiliate.commission_cents)],
    [t('staff.owed'), formatCents(affiliate.owed_cents)],
  ];
  return (
    <li className="flex flex-col gap-3 border-t border-line py-4 text-sm last:pb-0">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 wrap-anywhere">
          <h3 className="flex flex-wrap items-center gap-2 text-base font-semibold">
            {username}
            <Badge tone={STATES[state].tone}>{t(`states.${state}`)}</Badge>
          </h3>
          <p className="text-xs text-muted">
            {t('staff.applied', { code, date: formatShortDate(created_at) })}
          </p>
        </div>
        <Actions {...{ affiliate, onDone }} />
      </div>
      <p className="wrap-anywhere whitespace-pre-line">{plan}</p>
      {reason && <p className="wrap-anywhere text-muted">{t('staff.reason', { reason })}</p>}
      {lookalikes > 0 && (
        <p className="font-medium text-warning">{t('staff.lookalikes', { count: lookalikes })}</p>
      )}
      {(state === 'active' || state === 'paused') && (
        <dl className="grid grid-cols-3 gap-3 rounded-control bg-soft p-3 sm:grid-cols-6">
          {figures.map(([label, value]) => (
            <div key={label}>
              <dt className="text-xs text-muted">{label}</dt>
              <dd className="font-semibold tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}

export default function AffiliatesScreen(): ReactElement {
  const [page, setPage] = useState(1);
  const found = useResource(loadAffiliates, { query: { page } });
  return (
    <Section title={t('staff.title')} description={t('staff.about')}>
      <Loaded resource={found}>
        {({ affiliates, total }) => (
          <>
            {total === 0 && <EmptyState icon={Handshake} title={t('staff.none')} />}
            <ul className="empty:hidden">
              {affiliates.map((affiliate) => (
                <Row key={affiliate.code} affiliate={affiliate} onDone={found.reload} />
              ))}
            </ul>
            <Pager page={page} total={total} perPage={PER_PAGE} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

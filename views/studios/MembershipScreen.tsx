import { Building2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { answerStudio, loadContracts } from '#actors/studios/calls.ts';
import type { Contract, Terms } from '#protocol/studios/records.ts';
import { AskButton } from '../ledger/AskButton.tsx';
import { formatShortDate } from '../ledger/format.ts';
import { Figures } from '../ledger/parts.tsx';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

interface PartProps {
  contract: Contract;
  terms: Terms;
  onDone: () => void;
}

const nameOf = ({ studio, substudio }: Contract): string =>
  substudio ? `${studio} · ${substudio}` : studio;
const dateOf = (instant: string | null): string => (instant ? formatShortDate(instant) : '');

function Split({ terms: { cut_percent, studio_pays } }: { terms: Terms }): ReactElement {
  return (
    <>
      <Figures
        figures={[
          { label: t('model.keep'), value: `${100 - cut_percent}%`, note: t('model.ofShare') },
          { label: t('model.cut'), value: `${cut_percent}%`, note: t('model.ofShare') },
        ]}
      />
      <p className="text-sm">{t(studio_pays ? 'model.studioPays' : 'model.sitePays')}</p>
      <p className="text-sm text-muted">{t('model.sees')}</p>
    </>
  );
}

function Offer({ contract, terms, onDone }: PartProps): ReactElement {
  const params = { id: contract.id };
  const common = { command: answerStudio, onDone };
  const actions = (
    <>
      <AskButton
        {...common}
        label={t('model.decline')}
        description={t('model.declineAbout')}
        request={() => ({ params, body: { answer: 'decline' as const } })}
      />
      <AskButton
        {...common}
        variant="primary"
        label={t('model.accept')}
        title={nameOf(contract)}
        request={() => ({ params, body: { answer: 'accept' as const, terms } })}
      >
        {() => (
          <>
            <Split terms={terms} />
            <Checkbox required label={t('model.consent')} />
          </>
        )}
      </AskButton>
    </>
  );
  return (
    <Section
      title={t(contract.terms ? 'model.newTerms' : 'model.invitation', { name: nameOf(contract) })}
      description={t('model.answerBy', { date: dateOf(contract.deadline) })}
      action={actions}
    >
      <Split terms={terms} />
    </Section>
  );
}

function Membership({ contract, terms, onDone }: PartProps): ReactElement {
  const dates = { from: dateOf(contract.started_at), to: dateOf(contract.ended_at) };
  if (contract.state === 'ended')
    return <Section title={nameOf(contract)} description={t('model.past', dates)} />;
  const leave = (
    <AskButton
      danger
      label={t('model.leave')}
      description={t('model.leaveAbout')}
      command={answerStudio}
      request={() => ({ params: { id: contract.id }, body: { answer: 'leave' as const } })}
      onDone={onDone}
    />
  );
  return (
    <Section title={nameOf(contract)} description={t('model.since', dates)} action={leave}>
      <Split terms={terms} />
    </Section>
  );
}

export default function MembershipScreen(): ReactElement {
  const resource = useResource(loadContracts, {});
  const onDone = resource.reload;
  return (
    <Loaded resource={resource}>
      {({ contracts }) => (
        <>
          {contracts.map(
            (contract) =>
              contract.offer && (
                <Offer key={contract.id} terms={contract.offer} {...{ contract, onDone }} />
              ),
          )}
          {contracts.every(({ state }) => state === 'ended') && (
            <EmptyState
              icon={Building2}
              title={t('model.independent')}
              text={t('model.independentAbout')}
            />
          )}
          {contracts.map(
            (contract) =>
              contract.terms && (
                <Membership key={contract.id} terms={contract.terms} {...{ contract, onDone }} />
              ),
          )}
        </>
      )}
    </Loaded>
  );
}

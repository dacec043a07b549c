import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { appeal, loadDecisions } from '#actors/moderation/reports.ts';
import { DETAILS_LENGTH, type Decision } from '#protocol/moderation/cases.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { StateBadge } from './badges.tsx';
import { t } from './texts.ts';

function DecisionCard({
  decision,
  reload,
}: {
  decision: Decision;
  reload: () => void;
}): ReactElement {
  const { id, title, reason, explanation, is_removed, suspended_until } = decision;
  const [isAppealing, setAppealing] = useState(false);
  const filing = useAction(appeal, () => {
    setAppealing(false);
    reload();
  });
  return (
    <Section
      title={title}
      description={`${t(`reasons.${reason}`)} · ${formatDate(decision.created_at)}`}
      action={<StateBadge state={decision.state} />}
    >
      <p className="text-sm wrap-anywhere whitespace-pre-line">{explanation}</p>
      {(is_removed || suspended_until) && (
        <p className="text-sm text-muted">
          {is_removed && t('decisions.removed')}{' '}
          {suspended_until && t('decisions.suspended', { date: formatDate(suspended_until) })}
        </p>
      )}
      {decision.may_appeal && (
        <Button variant="secondary" className="self-start" onClick={() => setAppealing(true)}>
          {t('decisions.appeal')}
        </Button>
      )}
      {isAppealing && (
        <ConfirmDialog
          title={t('decisions.appeal')}
          description={t('decisions.appealText')}
          confirmLabel={t('decisions.send')}
          busy={filing.isBusy}
          error={filing.errorText}
          onClose={() => setAppealing(false)}
          onConfirm={({ statement = '' }) => filing.run({ params: { id }, body: { statement } })}
        >
          <TextArea
            name="statement"
            required
            label={t('decisions.statement')}
            maxLength={DETAILS_LENGTH}
          />
        </ConfirmDialog>
      )}
    </Section>
  );
}

/** Sanctions against the visitor, with their appeals. `quiet` says nothing when there are none. */
export default function Decisions({ quiet }: { quiet?: boolean }): ReactElement {
  const list = useResource(loadDecisions, {});
  return (
    <Loaded resource={list}>
      {({ decisions }) =>
        decisions.length > 0
          ? decisions.map((one) => (
              <DecisionCard key={one.id} decision={one} reload={list.reload} />
            ))
          : !quiet && (
              <EmptyState
                icon={ShieldCheck}
                title={t('decisions.none')}
                text={t('decisions.noneText')}
              />
            )
      }
    </Loaded>
  );
}

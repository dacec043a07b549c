import clsx from 'clsx';
import { Check, PenLine } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { drawAgreement, submitApplication } from '#actors/verification/calls.ts';
import type {
  Application,
  PerformerDetails,
  Purpose,
} from '#protocol/verification/application-routes.ts';
import { documentPath } from '#protocol/verification/legal-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { formatDay } from '../days.ts';
import { t } from '../texts.ts';
import { DetailsForm } from './DetailsForm.tsx';
import { ProofStep } from './ProofStep.tsx';

const STEPS = ['details', 'proof', 'agreement', 'review'] as const;
type StepName = (typeof STEPS)[number];

interface StepsProps {
  purpose: Purpose;
  draft: Application | undefined;
  known: PerformerDetails | undefined;
  canScan: boolean;
  onChange: () => void;
}

/** What is done, in a few words each. */
function summariesOf(
  draft: Application | undefined,
  purpose: Purpose,
): Partial<Record<StepName, string>> {
  if (draft?.purpose !== purpose) return {};
  const { legal_name: name, id_expires_on } = draft.details;
  return {
    details: t('steps.details.done', { name, date: formatDay(id_expires_on) }),
    proof: draft.proof ? t(`steps.proof.${draft.proof}`) : undefined,
    agreement: draft.is_signed ? t('steps.agreement.done') : undefined,
  };
}

export function Steps({ purpose, draft, known, canScan, onChange }: StepsProps): ReactElement {
  const navigate = useNavigate();
  const [reopened, reopen] = useState<StepName>();
  const signing = useAction(
    drawAgreement,
    ({ document_id }) => void navigate(documentPath(document_id)),
  );
  const sending = useAction(submitApplication, onChange);
  const summaries = summariesOf(draft, purpose);
  const current = reopened ?? STEPS.find((name) => !summaries[name]);
  const error = signing.errorText ?? sending.errorText;

  function finish(): void {
    reopen(undefined);
    onChange();
  }

  const forms: Record<StepName, ReactNode> = {
    details: (
      <DetailsForm
        {...{ purpose, known }}
        onSaved={finish}
        onCancel={reopened && (() => reopen(undefined))}
      />
    ),
    proof: draft && <ProofStep {...{ draft, canScan }} onChange={finish} />,
    agreement: (
      <Button
        icon={PenLine}
        busy={signing.isBusy}
        className="sm:self-start"
        onClick={() => signing.run({})}
      >
        {t('steps.agreement.open')}
      </Button>
    ),
    review: (
      <Button busy={sending.isBusy} className="sm:self-start" onClick={() => sending.run({})}>
        {t('steps.review.send')}
      </Button>
    ),
  };

  return (
    <ol className="flex flex-col divide-y divide-line">
      {STEPS.map((name, index) => {
        const isCurrent = name === current;
        const summary = isCurrent ? undefined : summaries[name];
        return (
          <li
            key={name}
            aria-current={isCurrent ? 'step' : undefined}
            className="flex flex-col gap-4 py-4 first:pt-0 last:pb-0"
          >
            <div className="flex items-center gap-3">
              <span
                className={clsx(
                  'grid size-8 shrink-0 place-items-center rounded-full text-sm font-bold',
                  summary
                    ? 'bg-success-soft text-success'
                    : isCurrent
                      ? 'bg-accent text-on-accent'
                      : 'bg-soft text-muted',
                )}
              >
                {summary ? <Check className="size-4" /> : index + 1}
              </span>
              <div className="min-w-0 flex-1">
                <h3 className="font-semibold">{t(`steps.${name}.title`)}</h3>
                <p className="text-sm wrap-break-word text-muted">
                  {summary ?? t(`steps.${name}.about`)}
                </p>
              </div>
              {summary && name !== 'agreement' && (
                <Button
                  size="sm"
                  variant="ghost"
                  aria-label={t(`steps.${name === 'details' ? name : 'proof'}.change`)}
                  onClick={() => reopen(name)}
                >
                  {t('change')}
                </Button>
              )}
            </div>
            {isCurrent && (
              <div className="flex flex-col gap-4 sm:pl-11">
                {forms[name]}
                {error && <Notice tone="error">{error}</Notice>}
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

import { Check, Send } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { markReviewed, sendTestMail } from '#actors/opening/calls.ts';
import type { OpeningStep, Progress, ReviewedStep } from '#protocol/opening/routes.ts';
import { t as pagesText } from '../pages/texts.ts';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

interface StepProps {
  progress: Progress;
  onChange: () => void;
}

const MAIL_SETTINGS = ['FOOTLIGHT_SMTP_URL=smtps://user:password@mail.example'];
const BILLER_SETTINGS = ['FOOTLIGHT_CCBILL_…', 'FOOTLIGHT_EPOCH_…', 'FOOTLIGHT_BTCPAY_…'];
const CUSTODIAN_SETTINGS = ['FOOTLIGHT_CUSTODIAN_NAME=', 'FOOTLIGHT_CUSTODIAN_ADDRESS='];

function Settings({
  lead = t('restart'),
  lines,
}: {
  lead?: string;
  lines: string[];
}): ReactElement {
  return (
    <>
      <p>{lead}</p>
      <pre className="w-full rounded-control bg-soft p-3 text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
        {lines.join('\n')}
      </pre>
    </>
  );
}

function Go({ to, children }: { to: string; children: string }): ReactElement {
  return (
    <Link to={to} className={buttonClass({ variant: 'secondary', size: 'sm' })}>
      {children}
    </Link>
  );
}

function Review(props: StepProps & { step: ReviewedStep; children: ReactNode }): ReactElement {
  const { step, progress, onChange, children } = props;
  const marking = useAction(markReviewed, onChange);
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {children}
        {progress.blockers.includes(step) && (
          <Button
            size="sm"
            icon={Check}
            busy={marking.isBusy}
            disabled={step === 'packs' && progress.packsOnSale === 0}
            onClick={() => marking.run({ body: { step } })}
          >
            {t('reviewed')}
          </Button>
        )}
      </div>
      {marking.errorText && <Notice tone="error">{marking.errorText}</Notice>}
    </>
  );
}

function Mail({ progress: { mailServer, blockers }, onChange }: StepProps): ReactElement {
  const { email } = useIdentity().user;
  const sending = useAction(sendTestMail, onChange);
  if (!mailServer) return <Settings lines={MAIL_SETTINGS} />;
  return (
    <>
      <p>{t('mail.server', { server: mailServer })}</p>
      <Button
        size="sm"
        variant={blockers.includes('mail') ? 'primary' : 'secondary'}
        icon={Send}
        busy={sending.isBusy}
        onClick={() => sending.run({})}
      >
        {t('mail.test')}
      </Button>
      {sending.errorText && <Notice tone="error">{sending.errorText}</Notice>}
      {sending.isDone && <Notice tone="success">{t('mail.sent', { email })}</Notice>}
    </>
  );
}

function Biller({ progress: { billers } }: StepProps): ReactElement {
  if (billers.length === 0) return <Settings lead={t('biller.choose')} lines={BILLER_SETTINGS} />;
  return (
    <>
      <p>{t('biller.ready', { names: billers.join(', ') })}</p>
      <Go to="/account/tokens">{t('biller.buy')}</Go>
    </>
  );
}

function AgeRules(props: StepProps): ReactElement {
  return (
    <>
      {!props.progress.hasAgeProvider && <p>{t('ageRules.noProvider')}</p>}
      <Review step="ageRules" {...props}>
        <Go to="/admin/age-rules">{t('ageRules.edit')}</Go>
      </Review>
    </>
  );
}

function Legal({ progress: { missingLegal } }: StepProps): ReactElement {
  const names = missingLegal.map((slug) => pagesText(`legal.names.${slug}`)).join(', ');
  return (
    <>
      {names && <p>{t('legal.missing', { names })}</p>}
      <Go to="/admin/pages">{t('legal.edit')}</Go>
    </>
  );
}

function Custodian({ progress: { custodian } }: StepProps): ReactElement {
  if (!custodian) return <Settings lines={CUSTODIAN_SETTINGS} />;
  return (
    <>
      <p>{[custodian.name, custodian.address].join(', ')}</p>
      <Go to="/legal/records">{t('custodian.view')}</Go>
    </>
  );
}

function Packs(props: StepProps): ReactElement {
  const count = props.progress.packsOnSale;
  return (
    <>
      <p>{count > 0 ? t('packs.onSale', { count }) : t('packs.none')}</p>
      <Review step="packs" {...props}>
        <Go to="/admin/shop">{t('packs.edit')}</Go>
      </Review>
    </>
  );
}

/** Where each step stands, and the way to do it. */
export const STEP_VIEWS: Record<OpeningStep, (props: StepProps) => ReactElement> = {
  mail: Mail,
  biller: Biller,
  ageRules: AgeRules,
  legal: Legal,
  custodian: Custodian,
  packs: Packs,
};

import { BadgeCheck, Hourglass } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { recallApplication } from '#actors/verification/calls.ts';
import type { Purpose, Standing } from '#protocol/verification/application-routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { formatDay } from '../days.ts';
import { t } from '../texts.ts';
import { Steps } from './Steps.tsx';

interface OnboardingProps {
  standing: Standing;
  purpose: Purpose;
  /** Shows the first step at once, to someone who came to apply. */
  isWanted?: boolean;
  onChange: () => void;
}

/** Shows where the server's onboarding chart stands, and the step that moves it on. */
export function Onboarding({
  standing,
  purpose,
  isWanted = false,
  onChange,
}: OnboardingProps): ReactElement {
  const { application, compliance_status, cleared_until, can_scan } = standing;
  const isModel = useIdentity().user.type === 'model';
  const isDemo = useApp().config().demo !== null;
  /** The application that was the newest when they asked to begin another. */
  const [begunAfter, setBegunAfter] = useState<number>();
  const recalling = useAction(recallApplication, onChange);
  const status = application?.status;
  const isCleared = compliance_status === 'approved' && (purpose === 'camera' || isModel);
  const hasBegun = status === 'draft' || begunAfter === (application?.id ?? 0);
  const begin = (): void => setBegunAfter(application?.id ?? 0);

  if (status === 'pending') {
    return (
      <>
        <EmptyState
          icon={Hourglass}
          title={t('onboarding.pending')}
          text={t('onboarding.pendingText')}
        >
          <Button variant="secondary" busy={recalling.isBusy} onClick={() => recalling.run({})}>
            {t('onboarding.recall')}
          </Button>
        </EmptyState>
        {recalling.errorText && <Notice tone="error">{recalling.errorText}</Notice>}
        {isDemo && <Notice>{t('onboarding.demo')}</Notice>}
      </>
    );
  }

  const until = cleared_until && t('onboarding.until', { date: formatDay(cleared_until) });
  return (
    <>
      {status === 'rejected' && (
        <Notice tone="error" title={t('onboarding.rejected')}>
          {application?.reason}
        </Notice>
      )}
      {(status === 'expired' || status === 'withdrawn') && (
        <Notice tone="warning">{t(`onboarding.${status}`)}</Notice>
      )}
      {isCleared && hasBegun && <Notice>{t('onboarding.renewing')}</Notice>}
      {hasBegun || (isWanted && !isCleared) ? (
        <Steps
          purpose={purpose}
          draft={status === 'draft' && application ? application : undefined}
          known={application?.details}
          canScan={can_scan}
          onChange={onChange}
        />
      ) : isCleared ? (
        <EmptyState
          icon={BadgeCheck}
          title={t(isModel ? 'onboarding.approvedModel' : 'onboarding.approved')}
          text={until}
        >
          <Button variant="secondary" onClick={begin}>
            {t('onboarding.renew')}
          </Button>
          {isModel && (
            <Link to="/broadcast" className={buttonClass()}>
              {t('onboarding.broadcast')}
            </Link>
          )}
        </EmptyState>
      ) : (
        <Button className="sm:self-start" onClick={begin}>
          {t('onboarding.begin')}
        </Button>
      )}
    </>
  );
}

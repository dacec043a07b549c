import { CreditCard, LifeBuoy } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { recall, remember } from '#actors/shell/storage.ts';
import { verifyPath } from '#protocol/billing/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState } from '../ui/States.tsx';
import { describeDecline } from './names.ts';
import { t } from './texts.ts';

const REASONS = [
  'verification_required',
  'too_many_declines',
  'self_excluded',
  'contact_support',
] as const;

export function VerifyLink({ label = t('declined.verify') }: { label?: string }): ReactElement {
  return (
    <Link
      to={verifyPath(useApp().config().isFlingSubdomain)}
      className={buttonClass({ size: 'lg' })}
    >
      {label}
    </Link>
  );
}

/** Why the site will not sell to this member now. */
export function Barred({ reason }: { reason: string | null | undefined }): ReactElement {
  const { supportEmail } = useApp().config();
  const known = REASONS.find((one) => one === reason) ?? 'contact_support';
  return (
    <EmptyState
      icon={known === 'contact_support' ? LifeBuoy : CreditCard}
      title={t(`barred.${known}`)}
      text={t(`barred.${known}Text`)}
    >
      {known === 'verification_required' && <VerifyLink />}
      {known === 'contact_support' && (
        <a href={`mailto:${supportEmail}`} className={buttonClass()}>
          {supportEmail}
        </a>
      )}
    </EmptyState>
  );
}

interface DeclinedProps {
  code: string | null | undefined;
  shouldVerify?: boolean;
  onOtherBiller?: () => void;
  onOtherCard: () => void;
  onAdjust: () => void;
}

/** A refused payment, and the ways on from it. Its dialog is titled "Payment Declined". */
export function Declined({
  code,
  shouldVerify,
  onOtherBiller,
  onOtherCard,
  onAdjust,
}: DeclinedProps): ReactElement {
  const offered = `verify.offered.${useApp().identity().user.id}`;
  const [offersVerifying] = useState(() => shouldVerify && !recall(offered));
  useEffect(() => {
    if (offersVerifying) remember(offered, true);
  }, [offersVerifying, offered]);

  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted">{t('declined.text')}</p>
      <Notice tone="error" className="my-2">
        {describeDecline(code ?? '')}
      </Notice>
      {offersVerifying && <VerifyLink />}
      <Button size="lg" variant={offersVerifying ? 'secondary' : 'primary'} onClick={onOtherCard}>
        {t('declined.otherCard')}
      </Button>
      {onOtherBiller && (
        <Button size="lg" variant="secondary" onClick={onOtherBiller}>
          {t('declined.otherBiller')}
        </Button>
      )}
      <Button size="lg" variant="secondary" onClick={onAdjust}>
        {t('declined.adjust')}
      </Button>
    </div>
  );
}

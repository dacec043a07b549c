import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { forgetAge, loadStanding, withdrawFromCamera } from '#actors/verification/calls.ts';
import {
  MODEL_SIGNUP_PATH,
  type Purpose,
  type Standing,
} from '#protocol/verification/application-routes.ts';
import { documentPath } from '#protocol/verification/legal-routes.ts';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { Consents } from './Consents.tsx';
import { Onboarding } from './onboarding/Onboarding.tsx';
import { t } from './texts.ts';
import { useNews } from './useNews.ts';

function Age(): ReactElement {
  const { openModal, config } = useApp();
  const forgetting = useAction(forgetAge);
  const { required } = useIdentity().user.ageVerification;
  return (
    <Section
      title={t('identity.age')}
      description={t(required ? 'age.first.lead' : 'identity.ageDone')}
      action={
        required ? (
          <Button onClick={() => openModal({ name: 'ageVerification' })}>
            {t('age.first.title')}
          </Button>
        ) : (
          <Badge tone="success">{t('identity.inOrder')}</Badge>
        )
      }
    >
      {config().demo && !required && (
        <Button
          size="sm"
          variant="secondary"
          className="self-start"
          busy={forgetting.isBusy}
          onClick={() => forgetting.run({})}
        >
          {t('identity.forget')}
        </Button>
      )}
    </Section>
  );
}

function Signed({
  standing,
  onChange,
}: {
  standing: Standing;
  onChange: () => void;
}): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const withdrawing = useAction(withdrawFromCamera, () => {
    setAsking(false);
    onChange();
  });
  return (
    <Section
      title={t('identity.signed')}
      action={
        standing.compliance_status === 'approved' && (
          <Button variant="secondary" onClick={() => setAsking(true)}>
            {t('identity.withdraw')}
          </Button>
        )
      }
    >
      <ul className="flex flex-col gap-2 text-sm empty:hidden">
        {standing.signed_documents.map(({ id, title, signed_at }) => (
          <li key={id} className="flex flex-wrap justify-between gap-x-4">
            <Link to={documentPath(id)} className="link">
              {title}
            </Link>
            <span className="text-muted">{formatDate(signed_at)}</span>
          </li>
        ))}
      </ul>
      {standing.signed_documents.length === 0 && (
        <p className="text-sm text-muted">{t('identity.noneSigned')}</p>
      )}
      {isAsking && (
        <ConfirmDialog
          danger
          title={t('identity.withdrawTitle')}
          description={t('identity.withdrawText')}
          confirmLabel={t('consents.withdraw')}
          busy={withdrawing.isBusy}
          error={withdrawing.errorText}
          onConfirm={() => withdrawing.run({})}
          onClose={() => setAsking(false)}
        />
      )}
    </Section>
  );
}

export default function IdentityScreen(): ReactElement {
  const { type, compliance_status } = useIdentity().user;
  const standing = useResource(loadStanding);
  useNews(standing.reload);
  const purposeOf = ({ application }: Standing): Purpose =>
    type === 'model' ? 'model' : (application?.purpose ?? 'camera');
  const becomeModel = type !== 'model' && (
    <Link to={MODEL_SIGNUP_PATH} className={buttonClass({ variant: 'secondary' })}>
      {t('signup.title')}
    </Link>
  );

  return (
    <>
      <Age />
      <Section
        title={t('identity.camera')}
        description={t('identity.cameraLead')}
        action={becomeModel}
      >
        <Loaded resource={standing}>
          {(loaded) => (
            <Onboarding standing={loaded} purpose={purposeOf(loaded)} onChange={standing.reload} />
          )}
        </Loaded>
      </Section>
      <Consents key={compliance_status} />
      {standing.data && <Signed standing={standing.data} onChange={standing.reload} />}
    </>
  );
}

import { useState, type ReactElement } from 'react';
import { changeEmail } from '#actors/account/security.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { DemoMailHint } from '../DemoMailHint.tsx';
import { EmailField } from '../fields.tsx';
import { OwnerDialog } from '../OwnerDialog.tsx';
import { t } from '../settings/texts.ts';

export function EmailSection(): ReactElement {
  const { openModal } = useApp();
  const { email, email_confirmed } = useIdentity().user;
  const [isOpen, setOpen] = useState(false);
  const changing = useAction(changeEmail, () => setOpen(false));
  return (
    <Section
      title={t('email.title')}
      description={
        <>
          <span className="mr-2 wrap-anywhere">{email}</span>
          {!email_confirmed && <Badge tone="danger">{t('email.unconfirmed')}</Badge>}
        </>
      }
      action={
        <>
          {!email_confirmed && (
            <Button variant="secondary" onClick={() => openModal({ name: 'emailConfirm' })}>
              {t('email.confirm')}
            </Button>
          )}
          <Button
            variant="secondary"
            onClick={() => {
              changing.reset();
              setOpen(true);
            }}
          >
            {t('email.change')}
          </Button>
        </>
      }
    >
      {changing.isDone && (
        <>
          <Notice tone="success">{t('email.sent', { email: changing.input?.body.email })}</Notice>
          <DemoMailHint />
        </>
      )}
      {isOpen && (
        <OwnerDialog
          title={t('email.change')}
          description={t('email.lead')}
          confirmLabel={t('email.send')}
          action={changing}
          ownField="email"
          onConfirm={(proof, { email = '' }) => changing.run({ body: { ...proof, email } })}
          onClose={() => setOpen(false)}
        >
          <EmailField
            required
            name="email"
            label={t('email.new')}
            error={changing.fieldError('email')}
          />
        </OwnerDialog>
      )}
    </Section>
  );
}

import { ShieldCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, Navigate, useLocation } from 'react-router-dom';
import { bindFirstAdmin } from '#actors/opening/first-admin.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { checks } from '../account/checks.ts';
import { EmailField, NewPasswordField, UsernameField } from '../account/fields.tsx';
import { Form } from '../account/Form.tsx';
import { TurnOnDialog } from '../account/security/TwoFactorDialogs.tsx';
import { useForm } from '../account/useForm.ts';
import { useIdentity, useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { t } from './texts.ts';

function FirstAdmin({ token }: { token: string }): ReactElement {
  const form = useForm(bindFirstAdmin, {
    username: checks.username,
    email: checks.email,
    password: checks.newPassword,
  });
  return (
    <AccountPage title={t('setUp.title')} lead={t('setUp.lead')}>
      <Form form={form} submitLabel={t('setUp.submit')}>
        <input type="hidden" name="token" value={token} />
        <UsernameField {...form.field('username')} />
        <EmailField {...form.field('email')} />
        <NewPasswordField {...form.field('password')} />
      </Form>
    </AccountPage>
  );
}

function SecondFactor(): ReactElement {
  const { has2faEnabled } = useIdentity().user;
  const [isAsking, setAsking] = useState(false);
  // Not before the dialog closes, as it ends with the recovery codes.
  if (has2faEnabled && !isAsking) return <Navigate replace to="/admin/opening" />;
  return (
    <AccountPage title={t('setUp.secureTitle')} lead={t('setUp.secureLead')}>
      <Button size="lg" icon={ShieldCheck} className="w-full" onClick={() => setAsking(true)}>
        {t('setUp.secure')}
      </Button>
      {isAsking && <TurnOnDialog onClose={() => setAsking(false)} />}
    </AccountPage>
  );
}

/** From the link that the server printed to an admin whose tools are unlocked. */
export default function SetUpPage(): ReactElement {
  const token = useLocation().hash.slice(1);
  const isLoggedIn = useIsLoggedIn();
  if (token) return <FirstAdmin token={token} />;
  if (isLoggedIn) return <SecondFactor />;
  return (
    <AccountPage title={t('setUp.title')} lead={t('setUp.noLink')}>
      <Link to="/login?return=/setup" className={buttonClass({ size: 'lg', className: 'w-full' })}>
        {t('setUp.logIn')}
      </Link>
    </AccountPage>
  );
}

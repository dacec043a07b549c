import type { ReactElement } from 'react';
import { Link, Navigate, useSearchParams } from 'react-router-dom';
import { bindVouchedLogin, bindVouchedSignUp, loadPendingSignIn } from '#actors/signin/sign-in.ts';
import { localPathOr } from '#protocol/account/rules.ts';
import { signInRefusals, type SignInFault } from '#protocol/signin/refusals.ts';
import { PROVIDER_NAMES } from '#protocol/signin/routes.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { checks } from '../account/checks.ts';
import { CodeField } from '../account/fields.tsx';
import { Form } from '../account/Form.tsx';
import { NewcomerForm } from '../account/SignUpForm.tsx';
import { useForm } from '../account/useForm.ts';
import { describeFailure } from '../locales/failure.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { LoadingState } from '../ui/States.tsx';
import { t } from './texts.ts';

/** Where a provider's visitor lands if they are new, owe a code, or could not be let in. */
export default function ContinuePage(): ReactElement {
  const [query] = useSearchParams();
  const isLoggedIn = useIsLoggedIn();
  const fault = query.get('fault');
  if (fault === null)
    return isLoggedIn ? (
      <Navigate replace to={localPathOr(query.get('return'), '/')} />
    ) : (
      <NextStep />
    );
  const known = Object.hasOwn(signInRefusals, fault) ? (fault as SignInFault) : 'sign_in_failed';
  return <Failed error={signInRefusals[known]()} />;
}

function Failed({ error }: { error: unknown }): ReactElement {
  return (
    <AccountPage title={t('failed')} lead={describeFailure(error)}>
      <Link
        to={useIsLoggedIn() ? '/account/security' : '/login'}
        className={buttonClass({ size: 'lg', className: 'w-full' })}
      >
        {t('back')}
      </Link>
    </AccountPage>
  );
}

function NextStep(): ReactElement {
  const { data, error, isFailed } = useResource(loadPendingSignIn, {});
  if (isFailed) return <Failed error={error} />;
  if (!data) return <LoadingState />;
  const provider = PROVIDER_NAMES[data.provider];
  return (
    <AccountPage title={t(`${data.step}.title`)} lead={t(`${data.step}.lead`, { provider })}>
      {data.step === 'code' ? (
        <CodeForm />
      ) : (
        <NewcomerForm bind={bindVouchedSignUp} email={data.email ?? ''} />
      )}
      <p className="mt-5 text-center text-sm text-muted">
        {data.step === 'signUp' && t('signUp.existing', { provider })}{' '}
        <Link to="/login" className="link">
          {t('usePassword')}
        </Link>
      </p>
    </AccountPage>
  );
}

function CodeForm(): ReactElement {
  const form = useForm(bindVouchedLogin, { code: checks.code });
  return (
    <Form form={form} submitLabel={t('code.submit')}>
      <CodeField autoFocus {...form.field('code')} />
    </Form>
  );
}

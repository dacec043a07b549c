import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { captchaToken } from '#actors/signin/captcha.ts';
import { formMachine } from '#machines/account/form.machine.ts';
import type { FormValues } from '#machines/account/form.ts';
import { loginMachine } from '#machines/account/login.machine.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import type { Identity } from '#protocol/account/user.ts';

export type FormMachine = typeof formMachine;

export function bindForm<Answer>(
  submit: (values: FormValues) => Promise<Answer>,
  finish: (answer: Answer) => void = () => {},
  machine: FormMachine = formMachine,
): FormMachine {
  return machine.provide({
    actors: {
      submit: fromPromise<unknown, FormValues>(async ({ input, signal }) => {
        const answer = await submit(input);
        // The dialog was closed meanwhile, but the server has acted and the page must follow.
        if (signal.aborted) finish(answer);
        return answer;
      }),
    },
    actions: { finish: (_, { answer }) => finish(answer as Answer) },
  });
}

const closeModal = (app: App): void => app.modals.send({ type: 'modal.close' });

function succeed(app: App, key: string, values?: Record<string, string>): void {
  app.toast({ appearance: 'success', text: { key: `account:${key}`, values } });
}

export function welcome(app: App, identity: Identity): void {
  closeModal(app);
  app.auth.send({ type: 'auth.identified', identity });
}

export function bindLogin(app: App): FormMachine {
  return bindForm(
    ({ username = '', password = '', code }) =>
      app.api(accountRoutes.login, { body: { username, password, code } }),
    (identity) => welcome(app, identity),
    loginMachine as unknown as FormMachine,
  );
}

export function bindSignUp(app: App): FormMachine {
  return bindForm(
    async ({ username = '', email = '', password = '', birth_date = '' }) => {
      const captcha = await captchaToken(app, 'register');
      return app.api(accountRoutes.register, {
        body: { username, email, password, birth_date, captcha },
      });
    },
    (identity) => {
      welcome(app, identity);
      succeed(app, 'signUp.done', { name: identity.user.username });
    },
  );
}

export function bindForgotPassword(app: App): FormMachine {
  return bindForm(async ({ email = '' }) => {
    const captcha = await captchaToken(app, 'forgot_password');
    return app.api(accountRoutes.forgotPassword, { body: { email, captcha } });
  });
}

export function bindResetPassword(app: App): FormMachine {
  return bindForm(
    ({ token = '', password = '', code }) =>
      app.api(accountRoutes.resetPassword, { body: { token, password, code } }),
    (identity) => {
      app.navigate('/', { replace: true });
      welcome(app, identity);
      succeed(app, 'reset.done');
    },
  );
}

export function bindChangeUsername(app: App): FormMachine {
  return bindForm(
    ({ username = '' }) => app.api(accountRoutes.changeUsername, { body: { username } }),
    (identity) => {
      welcome(app, identity);
      succeed(app, 'rename.done', { name: identity.user.username });
    },
  );
}

export function bindResendEmail(app: App): FormMachine {
  return bindForm(
    () =>
      app.api(accountRoutes.resendEmail, {}).catch((error: unknown) => {
        // It was confirmed in another tab or on another device.
        if (accountRefusals.email_already_confirmed.is(error)) {
          app.auth.send({ type: 'auth.reload' });
        }
        throw error;
      }),
    () => {
      closeModal(app);
      succeed(app, 'confirm.resent');
    },
  );
}

/** Redeems a mailed link. Only an answer about the link is an outcome: the rest can be retried. */
export const confirmEmail: Loader<'approved' | 'failed', string> = async (app, token) => {
  try {
    await app.api(accountRoutes.confirmEmail, { body: { token: token.slice(0, 1000) } });
  } catch (error) {
    if (accountRefusals.link_expired.is(error)) return 'failed';
    throw error;
  }
  app.auth.send({ type: 'auth.reload' });
  return 'approved';
};

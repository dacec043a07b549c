import { bindForm, welcome, type FormMachine } from '#actors/account/forms.ts';
import type { Command } from '#actors/shell/action.ts';
import type { App } from '#actors/shell/app.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import type { RequestOf } from '#protocol/route.ts';
import { signInRoutes } from '#protocol/signin/routes.ts';

const leaveBy =
  <R extends typeof signInRoutes.start | typeof signInRoutes.connect>(
    route: R,
  ): Command<RequestOf<R>, void> =>
  async (app, request, key) => {
    const { url } = (await commandOf(route)(app, request, key)) as { url: string };
    location.assign(url);
  };

export const startSignIn = leaveBy(signInRoutes.start);
export const connectProvider = leaveBy(signInRoutes.connect);
export const disconnectProvider = commandOf(signInRoutes.disconnect);
export const loadConnections = loaderOf(signInRoutes.connections);
export const loadPendingSignIn = loaderOf(signInRoutes.pending);

export const bindVouchedLogin = (app: App): FormMachine =>
  bindForm(
    ({ code = '' }) => app.api(signInRoutes.logIn, { body: { code } }),
    (identity) => welcome(app, identity),
  );

export const bindVouchedSignUp = (app: App): FormMachine =>
  bindForm(
    ({ username = '', email = '', password = '', birth_date = '' }) =>
      app.api(signInRoutes.register, { body: { username, email, password, birth_date } }),
    (identity) => welcome(app, identity),
  );

import { bindForm, welcome, type FormMachine } from '#actors/account/forms.ts';
import type { App } from '#actors/shell/app.ts';
import { openingRoutes } from '#protocol/opening/routes.ts';

export const bindFirstAdmin = (app: App): FormMachine =>
  bindForm(
    ({ token = '', username = '', email = '', password = '' }) =>
      app.api(openingRoutes.createFirstAdmin, { body: { token, username, email, password } }),
    (identity) => {
      app.navigate('/setup', { replace: true });
      welcome(app, identity);
    },
  );

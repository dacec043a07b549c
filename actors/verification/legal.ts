import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { legalSigningMachine, type Loaded } from '#machines/verification/legal-signing.machine.ts';
import { redirectKeyMachine } from '#machines/verification/redirect-key.machine.ts';
import { legalRoutes, redirectRoutes } from '#protocol/verification/legal-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';

export function bindLegalSigning({ api }: App): typeof legalSigningMachine {
  return legalSigningMachine.provide({
    actors: {
      fetchDocument: fromPromise<Loaded, { id: string }>(({ input, signal }) =>
        api(legalRoutes.document, { params: input, signal }),
      ),
      sign: fromPromise(async ({ input }) => {
        const { success } = await api(legalRoutes.sign, { body: input });
        if (!success) throw verificationRefusals.sign_failed();
      }),
    },
  });
}

export function bindRedirectKey(app: App): typeof redirectKeyMachine {
  return redirectKeyMachine.provide({
    actors: {
      verifyKey: fromPromise(async ({ input: { key }, signal }) => {
        const { verified, url } = await app.api(redirectRoutes.verify, { params: { key }, signal });
        return { key, verified, url };
      }),
    },
    actions: {
      follow(_, { url }) {
        if (url?.startsWith('/')) app.navigate(url, { replace: true });
        else if (url) location.replace(url);
      },
    },
  });
}

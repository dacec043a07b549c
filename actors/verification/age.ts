import { fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { ageVerificationMachine } from '#machines/verification/age-verification.machine.ts';
import { Refusal } from '#protocol/refusal.ts';
import {
  ageRoutes,
  VERIFY_AGE_PATH,
  type CardCheck,
  type HostedMethod,
} from '#protocol/verification/age-routes.ts';
import { createPaymentToken } from './widget.ts';

/** The page to come back to, once a provider has done its part. */
function nextPath(): string | undefined {
  const { pathname, search } = location;
  return pathname === VERIFY_AGE_PATH
    ? (new URLSearchParams(search).get('next') ?? undefined)
    : pathname;
}

function fetchProviderPage({ api }: App, method: HostedMethod): Promise<{ url: string }> {
  const next = nextPath();
  if (method === 'incode_estimate') return api(ageRoutes.incodeEstimatePage, { query: { next } });
  if (method === 'incode_document') return api(ageRoutes.incodeDocumentPage, { query: { next } });
  const type = method === 'yoti_document' ? 'TYPE_DOC_SCAN' : 'TYPE_DIGITAL_ID';
  return api(ageRoutes.yotiPage, { query: { type, next } });
}

async function checkCard({ api }: App, values: Record<string, string>): Promise<void> {
  const { exp_month, exp_year, first6, last4, ...person } = values;
  const payment_token = await createPaymentToken(await api(ageRoutes.widgetCredential, {}));
  const card = { exp_month, exp_year, first6, last4 };
  await api(ageRoutes.checkCard, { body: { ...person, payment_token, card } as CardCheck });
}

export function bindAgeVerification(app: App): typeof ageVerificationMachine {
  return ageVerificationMachine.provide({
    actors: {
      fetchStatus: fromPromise(({ signal }) => app.api(ageRoutes.status, { signal })),
      fetchProviderPage: fromPromise(({ input }) => fetchProviderPage(app, input.method)),
      checkCard: fromPromise(async ({ input, signal }) => {
        await checkCard(app, input);
        // The dialog was closed meanwhile, but the server has acted and the page must follow.
        if (signal.aborted) app.reloadPage();
      }),
      sendPictures: fromPromise(async ({ input: body }) => {
        if (body) await app.api(ageRoutes.askForReview, { body });
      }),
    },
    actions: {
      askToSignUp: () => app.openModal({ name: 'signUp', reason: 'verifyAge' }),
      goToProvider: (_, { url }) => location.assign(url),
      reloadPage: () => app.reloadPage(),
      reportFailure(_, { error }) {
        app.auth.send({ type: 'auth.reload' });
        app.modals.send({ type: 'modal.close' });
        if (error instanceof Refusal) app.toastFailure(error);
        else app.toast({ appearance: 'error', text: { key: 'verification:age.failed' } });
      },
    },
  });
}

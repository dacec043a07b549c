import { expect } from '@playwright/test';
import chart from '#machines/verification/age-verification.chart.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { ageRoutes } from '#protocol/verification/age-routes.ts';
import { finishAt } from '#server/testing/verification.ts';
import { addPictures, fillCardForm, signUp } from '../support/verification.ts';
import { holdCalls } from './calls.ts';
import type { Driver } from './driver.ts';

const METHODS = { card: /^Credit card/, yoti_document: /^ID check/, manual: /^Review by support/ };
/** These follow from a region's rule, which would change the site for every other path. */
const FROM_SAMPLES = ['fetchStatus.done:blocked', 'fetchStatus.done:cardOnly'];

export default {
  chart,
  startsWith: ({ isGuest }) => !isGuest,
  excused: {
    'ageVerification.arriving/always/0':
      'The demo lets guests watch, so this site never asks one for a check.',
  },
  allows: () => true,

  async open({ site, openAs, timers, input: { needsCard } }) {
    const member = await signUp(site);
    await member.call(demoRoutes.forgetAge, {});
    const page = await openAs(member.username);
    // The status and the card check share an address, and never run together.
    const checks = await holdCalls(page, timers, ageRoutes.status);
    const sessions = await holdCalls(page, timers, { ...ageRoutes.yotiPage, path: '/yoti/url*' });
    const reviews = await holdCalls(page, timers, ageRoutes.askForReview);

    await page.goto(needsCard ? '/verify-age?flow=card' : '/account/identity');
    if (!needsCard) await page.getByRole('button', { name: 'Verify your age' }).click();
    const flow = page.getByRole(needsCard ? 'main' : 'dialog');
    const press = (name: string) => flow.getByRole('button', { name }).click();

    // "No content" leaves the page as it is, so that it can be looked at after it has tried to go.
    const departures: URL[] = [];
    await page.route(
      ({ pathname, search }) =>
        pathname === new URL(page.url()).pathname || search.includes('sessionId'),
      (route) => (departures.push(new URL(route.request().url())), route.fulfill({ status: 204 })),
    );

    async function bringAbout(outcome: string) {
      await member.call(demoRoutes.forgetAge, {});
      if (outcome === 'fresh') return;
      const { url } = await member.call(ageRoutes.yotiPage, { query: { type: 'TYPE_DOC_SCAN' } });
      if (outcome !== 'pending') await finishAt(url, outcome === 'adult' ? 'approve' : 'decline');
    }

    let isAsking = false;
    return {
      take: {
        async fetchStatus(step) {
          if (FROM_SAMPLES.includes(step.id))
            return (await checks.next()).fulfill({ json: step.event.output });
          if (step.kind === 'success') await bringAbout(step.id.split(':')[1]);
          return checks.answer(step);
        },
        fetchProviderPage: sessions.answer,
        checkCard: checks.answer,
        sendPictures: reviews.answer,
        'status.retry': () => press('Try again'),
        'method.pick': ({ event }) =>
          flow.getByRole('radio', { name: METHODS[event.method] }).check(),
        'method.continue': () => press('Continue'),
        async 'method.back'() {
          if (isAsking) await checks.next();
          await press('Choose another way');
        },
        async 'card.submit'() {
          await fillCardForm(flow);
          await press('Verify for free');
        },
        async 'pictures.submit'() {
          await addPictures(flow);
          await press('Send for review');
        },
      },

      async check({ shows, is, runs, did, count, context: { method, status, error }, event }) {
        isAsking = runs('fetchStatus');
        await expect
          .poll(() => departures.length)
          .toBe(count('goToProvider') + count('reloadPage'));
        if (did('goToProvider'))
          expect(departures.at(-1).searchParams.get('sessionId')).toBeTruthy();
        if (is('refused')) {
          await expect(page.locator('[data-toasts]')).toContainText(
            event.error.code ? event.error.message : 'Verification failed',
          );
          return expect(page.getByRole('dialog')).toBeHidden();
        }
        if (shows('verified')) {
          const now = await member.call(ageRoutes.status, {});
          return expect(needsCard ? now.has_card : !now.required).toBe(true);
        }

        const visibleIf = (locator, tag: string) =>
          expect(locator).toBeVisible({ visible: shows(tag) });
        await visibleIf(flow.getByRole('radiogroup', { name: 'How to verify' }), 'picking');
        await visibleIf(flow.getByLabel('Card number'), 'card');
        await visibleIf(flow.getByLabel('Front of ID'), 'pictures');
        await visibleIf(
          flow.getByText(
            'We are verifying your information. This process can take a couple of minutes.',
          ),
          'pending',
        );
        await visibleIf(flow.getByText('Not available where you are'), 'unavailable');
        await expect(flow.getByRole('alert')).toHaveCount(error ? 1 : 0);
        if (!shows('picking')) return;
        await expect(flow.getByRole('radio', { name: METHODS[method] })).toBeChecked();
        await expect(flow.getByRole('heading')).toHaveText(
          status.failure ? 'We could not verify you' : 'Verify your age',
        );
      },
    };
  },
} satisfies Driver;

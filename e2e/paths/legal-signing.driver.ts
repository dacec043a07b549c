import { expect } from '@playwright/test';
import chart from '#machines/verification/legal-signing.chart.ts';
import { applicationRoutes } from '#protocol/verification/application-routes.ts';
import { documentPath, legalRoutes } from '#protocol/verification/legal-routes.ts';
import { SAMPLE_DETAILS, signDocument } from '#server/testing/verification.ts';
import { signUp } from '../support/verification.ts';
import { holdCalls, isRefusal } from './calls.ts';
import type { Driver } from './driver.ts';

export default {
  chart,
  excused: {},
  allows: () => true,

  async open({ site, openAs, timers, steps }) {
    const signer = await signUp(site);
    const saveDetails = () =>
      signer.call(applicationRoutes.saveDetails, {
        body: { ...SAMPLE_DETAILS, purpose: 'camera' },
      });
    await saveDetails();
    const { document_id: id } = await signer.call(applicationRoutes.agreement, {});

    // Every answer is the server's own, so the document is first brought to where the path needs it.
    const leadsTo = (step: string) => steps.some((one) => one.id === step);
    if (leadsTo('fetchDocument.done:expired')) await saveDetails();
    if (leadsTo('fetchDocument.done:signed')) await signDocument(signer, id);
    const names = steps
      .filter(({ name }) => name === 'sign')
      .map((step) => (isRefusal(step) ? 'Someone Else' : SAMPLE_DETAILS.legal_name));

    const page = await openAs(
      leadsTo('fetchDocument.error:missing') ? 'demo_member' : signer.username,
    );
    const loads = await holdCalls(page, timers, legalRoutes.document, { id });
    const signings = await holdCalls(page, timers, legalRoutes.sign);
    await page.goto(documentPath(id));
    const main = page.getByRole('main');
    const field = main.getByLabel('Your full legal name');

    const answerFrom = (calls) => async (step) => {
      const held = await calls.next();
      await (step.kind === 'timeout' ? timers.runOutCall() : held.continue());
    };

    return {
      take: {
        fetchDocument: answerFrom(loads),
        sign: answerFrom(signings),
        'document.retry': () => main.getByRole('button', { name: 'Try again' }).click(),
        async 'document.sign'() {
          await field.fill(names[signings.requests().length] ?? SAMPLE_DETAILS.legal_name);
          await field.press('Enter');
        },
      },

      async check({ shows, is, count }) {
        const visibleIf = (text: string | RegExp, visible: boolean) =>
          expect(main.getByText(text)).toBeVisible({ visible });
        await visibleIf(`I, ${SAMPLE_DETAILS.legal_name}, who use`, shows('readable'));
        await visibleIf('This document has expired', shows('expired'));
        await visibleIf('Document not found', shows('notFound'));
        await visibleIf(/^(Signed\.|You signed this)/, shows('signed'));
        await expect(field).toBeVisible({ visible: shows('readable') && !shows('signed') });
        await expect(main.getByRole('alert')).toHaveCount(
          Number(is('error.SIGN_FAILED') || shows('failed')),
        );
        await expect.poll(() => signings.requests().length).toBe(count('sign'));
        if (shows('loading') || shows('failed')) return;
        const { application } = await signer.call(applicationRoutes.standing, {});
        expect(application.is_signed).toBe(shows('signed'));
      },
    };
  },
} satisfies Driver;

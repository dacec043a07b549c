import { expect } from '@playwright/test';
import chart from '#machines/account/login.chart.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { pathOf } from '#protocol/route.ts';
import { holdCalls } from './calls.ts';
import type { Driver } from './driver.ts';

const CREDENTIALS = { username: 'demo_member', password: DEMO_PASSWORD };
const MISTYPED = { ...CREDENTIALS, password: 'a wrong one' };

const isWrong = ({ event }) => accountRefusals.wrong_credentials.is(event.error);

export default {
  chart,
  excused: {},
  allows: () => true,

  async open({ openAs, timers, steps }) {
    // The server itself refuses a wrong password, so one is typed where the path leads to that.
    const tries = steps
      .filter(({ name }) => name === 'submit')
      .map((step) => (isWrong(step) ? MISTYPED : CREDENTIALS));
    const page = await openAs();
    const logins = await holdCalls(page, timers, accountRoutes.login);
    await page.goto('/login');
    const form = page.getByRole('main').locator('form');
    const fields = {
      username: form.getByLabel('Username or e-mail'),
      password: form.getByLabel('Password', { exact: true }),
    };
    const button = form.getByRole('button', { name: 'Log in' });
    /** As a password manager would, so that the chart hears of no edit that the path lacks. */
    const autofill = (name, text) =>
      fields[name].evaluate((field, value) => (field.value = value), text);

    return {
      take: {
        'form.edit': ({ event }) => fields[event.field].press('x'),
        async 'form.submit'({ event: { problems } }) {
          const values = tries[logins.requests().length] ?? CREDENTIALS;
          for (const [name, text] of Object.entries(values)) {
            await autofill(name, problems[name] ? '' : text);
          }
          await fields.password.press('Enter');
        },
        submit: async (step) =>
          isWrong(step) ? (await logins.next()).continue() : logins.answer(step),
      },

      async check({ shows, count, context: { problems } }) {
        await expect
          .poll(() => logins.requests().map((request) => request.postDataJSON()))
          .toEqual([...tries, CREDENTIALS].slice(0, count('submit')));
        if (shows('done')) {
          await expect(page).toHaveURL('/');
          await expect(page.getByRole('button', { name: 'Account menu' })).toBeVisible();
          const current = await page.request.get(pathOf(accountRoutes.current));
          expect((await current.json()).user.username).toBe(CREDENTIALS.username);
          return;
        }
        await expect(page.getByRole('button', { name: 'Account menu' })).toBeHidden();
        await expect(button).toBeEnabled({ enabled: !shows('busy') && !shows('throttled') });
        await expect(form.getByRole('alert').filter({ visible: true })).toHaveCount(
          Object.keys(problems).length,
        );
        if (problems.form?.code) await expect(form).toContainText(problems.form.message);
        for (const [name, field] of Object.entries(fields)) {
          await expect(field.and(page.locator('[aria-invalid=true]'))).toHaveCount(
            problems[name] ? 1 : 0,
          );
        }
      },
    };
  },
} satisfies Driver;

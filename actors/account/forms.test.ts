import { expect, it, vi } from 'vitest';
import { createActor, toPromise } from 'xstate';
import { bindLogin, bindSignUp } from './forms.ts';

const identity = { user: { username: 'ada' } };

function submit(bind) {
  let answer;
  const answered = new Promise((resolve) => (answer = () => resolve(identity)));
  const app = {
    api: () => answered,
    config: () => ({ recaptchaPublicKey: null }),
    auth: { send: vi.fn() },
    modals: { send: vi.fn() },
    toast: vi.fn(),
  };
  const form = createActor(bind(app)).start();
  form.send({ type: 'form.submit', values: {}, problems: {} });
  return { app, form, answer };
}

it.each([bindLogin, bindSignUp])(
  '%o closes its dialog and lets the member in once',
  async (bind) => {
    const { app, form, answer } = submit(bind);
    answer();
    await toPromise(form);
    expect(app.modals.send.mock.calls).toEqual([[{ type: 'modal.close' }]]);
    expect(app.auth.send.mock.calls).toEqual([[{ type: 'auth.identified', identity }]]);
  },
);

it('lets the member in even if the dialog was closed while the server was answering', async () => {
  const { app, form, answer } = submit(bindLogin);
  form.stop();
  answer();
  await expect
    .poll(() => app.auth.send.mock.calls)
    .toEqual([[{ type: 'auth.identified', identity }]]);
});

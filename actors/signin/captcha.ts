import type { App } from '#actors/shell/app.ts';
import { loadScript } from '#actors/shell/script.ts';
import { signInRefusals } from '#protocol/signin/refusals.ts';

const PATIENCE_MS = 15_000;

interface Recaptcha {
  ready: (run: () => void) => void;
  execute: (key: string, options: { action: string }) => Promise<string>;
}

const loaded = (): Recaptcha | undefined => (globalThis as { grecaptcha?: Recaptcha }).grecaptcha;

async function execute(scriptUrl: string, key: string, action: string): Promise<string> {
  if (!loaded()) await loadScript(scriptUrl);
  const recaptcha = loaded();
  if (!recaptcha) throw new Error('reCAPTCHA did not start.');
  await new Promise<void>((resolve) => recaptcha.ready(resolve));
  return recaptcha.execute(key, { action });
}

/** Undefined on a site without reCAPTCHA. Google hears of a visitor only once they send a form. */
export async function captchaToken(
  app: App,
  action: 'register' | 'forgot_password',
): Promise<string | undefined> {
  const { recaptchaPublicKey: key, recaptchaScriptUrl: scriptUrl } = app.config();
  if (!key || !scriptUrl) return undefined;
  const tooLate = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS));
  return Promise.race([execute(scriptUrl, key, action), tooLate]).catch(() => {
    throw signInRefusals.captcha_unavailable();
  });
}

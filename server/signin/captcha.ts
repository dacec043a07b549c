import * as z from 'zod/mini';
import { signInRefusals } from '#protocol/signin/refusals.ts';
import { allowInPages } from '#server/platform/http/policy.ts';
import type { SignInParts } from './parts.ts';
import { ask, keysOf, withQuery } from './provider.ts';
import { signInSettings } from './settings.ts';

/** Google's script loads the rest of itself from here. */
const SCRIPT_STORE = 'https://www.gstatic.com/recaptcha/';

const verdict = z.partial(
  z.object({
    success: z.boolean(),
    hostname: z.string(),
    action: z.string(),
    score: z.number(),
    'error-codes': z.array(z.string()),
  }),
);

/** reCAPTCHA v3. While it cannot be reached, nobody passes. */
export function guardWithCaptcha({ platform, http, account, shell }: SignInParts): void {
  const { captchaKey, captchaSecret, captchaUrl, captchaPercent } =
    platform.settings(signInSettings);
  const keys = keysOf('RECAPTCHA', captchaKey, captchaSecret);
  if (!keys) return;

  shell.extendConfig({
    recaptchaPublicKey: keys.id,
    recaptchaScriptUrl: withQuery(`${captchaUrl}/api.js`, { render: keys.id }),
  });
  const own = `${captchaUrl}/`;
  allowInPages(http, { 'script-src': own, 'frame-src': own, 'connect-src': own }, 'folder');
  allowInPages(http, { 'script-src': SCRIPT_STORE }, 'folder');

  function unavailable(cause: string): never {
    platform.log.warn({ cause }, 'reCAPTCHA failed');
    throw signInRefusals.captcha_unavailable();
  }

  account.checkHumansWith(async (action, token, request) => {
    if (!token) throw signInRefusals.captcha_failed();
    const found = await ask(`${captchaUrl}/api/siteverify`, verdict, {
      secret: keys.secret,
      response: token,
    }).catch((error: unknown) => unavailable((error as Error).message));
    if (found['error-codes']?.includes('invalid-input-secret'))
      unavailable('FOOTLIGHT_RECAPTCHA_SECRET is wrong');
    const isOurs = found.hostname === request.hostname && found.action === action;
    if (!found.success || !isOurs || (found.score ?? 0) < captchaPercent / 100)
      throw signInRefusals.captcha_failed();
  });
}

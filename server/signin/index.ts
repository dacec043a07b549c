import { guardWithCaptcha } from './captcha.ts';
import { createFacebook } from './facebook.ts';
import { serveSignIn } from './flow.ts';
import { createGoogle } from './google.ts';
import type { SignInParts } from './parts.ts';
import { keysOf } from './provider.ts';
import { signInSettings } from './settings.ts';

export { signInSettings } from './settings.ts';
export { signInMigrations } from './tables.ts';

/** The outside services at the site's door. Each is off until it has its keys. */
export function createSignIn(parts: SignInParts): void {
  const settings = parts.platform.settings(signInSettings);
  const google = keysOf('GOOGLE', settings.googleId, settings.googleSecret);
  const facebook = keysOf('FACEBOOK', settings.facebookId, settings.facebookSecret);
  serveSignIn(parts, {
    google: google && createGoogle(settings.googleUrl, google),
    facebook: facebook && createFacebook(settings.facebookUrl, settings.facebookGraphUrl, facebook),
  });
  parts.shell.extendConfig({
    oauthAvailable: { google: Boolean(google), facebook: Boolean(facebook) },
  });
  guardWithCaptcha(parts);
}

import { defineSettings, kinds } from '#server/platform/settings.ts';

export const signInSettings = defineSettings({
  googleId: {
    env: 'FOOTLIGHT_GOOGLE_CLIENT_ID',
    about: 'With its secret, offers logging in with Google.',
    schema: kinds.optionalText,
  },
  googleSecret: {
    env: 'FOOTLIGHT_GOOGLE_CLIENT_SECRET',
    about: 'The secret of that OAuth client.',
    schema: kinds.optionalText,
  },
  googleUrl: {
    env: 'FOOTLIGHT_GOOGLE_URL',
    about: 'The OpenID issuer.',
    schema: kinds.url,
    default: 'https://accounts.google.com',
  },
  facebookId: {
    env: 'FOOTLIGHT_FACEBOOK_APP_ID',
    about: 'With its secret, offers logging in with Facebook.',
    schema: kinds.optionalText,
  },
  facebookSecret: {
    env: 'FOOTLIGHT_FACEBOOK_APP_SECRET',
    about: 'The secret of that app.',
    schema: kinds.optionalText,
  },
  facebookUrl: {
    env: 'FOOTLIGHT_FACEBOOK_URL',
    about: 'Where the login dialog is. Add a version, such as /v23.0, to pin one.',
    schema: kinds.url,
    default: 'https://www.facebook.com',
  },
  facebookGraphUrl: {
    env: 'FOOTLIGHT_FACEBOOK_GRAPH_URL',
    about: 'The Graph API, with the same version.',
    schema: kinds.url,
    default: 'https://graph.facebook.com',
  },
  captchaKey: {
    env: 'FOOTLIGHT_RECAPTCHA_SITE_KEY',
    about: 'With its secret, guards sign-up and reset mails with reCAPTCHA v3.',
    schema: kinds.optionalText,
  },
  captchaSecret: {
    env: 'FOOTLIGHT_RECAPTCHA_SECRET',
    about: 'The secret of that key.',
    schema: kinds.optionalText,
  },
  captchaPercent: {
    env: 'FOOTLIGHT_RECAPTCHA_MINIMUM_PERCENT',
    about: 'The lowest score that passes, in percent.',
    schema: kinds.integer(0, 100),
    default: '50',
  },
  captchaUrl: {
    env: 'FOOTLIGHT_RECAPTCHA_URL',
    about: 'Where the script and the check are.',
    schema: kinds.url,
    default: 'https://www.google.com/recaptcha',
  },
});

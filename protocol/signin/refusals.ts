import { defineRefusals } from '../refusal.ts';

export const signInRefusals = defineRefusals({
  sign_in_off: [404, 'This site does not offer that way to log in.'],
  sign_in_expired: [400, 'This login took too long, or began in another browser. Start again.'],
  sign_in_denied: [400, 'The login was cancelled, and nothing was shared.'],
  sign_in_failed: [
    502,
    'The provider did not confirm who you are. Try again, or use your password.',
  ],
  sign_in_taken: [409, 'That login is already connected to another account here.'],
  captcha_failed: [400, 'We could not confirm that you are a person. Try again.'],
  captcha_unavailable: [
    503,
    'The check against robots cannot be reached. Allow reCAPTCHA in your browser, or try again in a moment.',
  ],
});

export type SignInFault = keyof typeof signInRefusals;

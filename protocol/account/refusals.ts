import { defineRefusals } from '../refusal.ts';
import { MINIMUM_AGE_YEARS, PASSWORD_LENGTH, USERNAME_LENGTH } from './rules.ts';

export const accountRefusals = defineRefusals({
  username_length: [
    400,
    `A username has ${USERNAME_LENGTH.min} to ${USERNAME_LENGTH.max} characters.`,
  ],
  username_characters: [400, 'A username can hold only letters, digits, _ and -.'],
  username_reserved: [400, 'That username is reserved. Choose another.'],
  username_taken: [409, 'That username is taken. Choose another.'],
  username_locked: [403, 'Your username cannot be changed.'],
  email_invalid: [400, 'Enter an e-mail address like name@example.com.'],
  email_taken: [409, 'An account already uses that e-mail address. Log in or reset its password.'],
  email_unchanged: [400, 'That is already your e-mail address.'],
  display_name_taken: [409, 'That is somebody else’s username. Choose another name.'],
  gender_locked: [403, 'A model’s category is changed by support.'],
  link_self: [400, 'That is the account that you are using. Enter your other one.'],
  links_full: [409, '{{username}} cannot have more linked accounts. Remove one first.'],
  links_off: [403, 'Linked accounts are not switched on for you. Ask support.'],
  email_already_confirmed: [409, 'Your e-mail address is already confirmed.'],
  password_length: [
    400,
    `A password has ${PASSWORD_LENGTH.min} to ${PASSWORD_LENGTH.max} characters.`,
  ],
  birth_date_invalid: [400, 'Enter a real date of birth, as YYYY-MM-DD.'],
  under_age: [403, `You must be ${MINIMUM_AGE_YEARS} or older to join.`],
  wrong_credentials: [401, 'Wrong username or password.'],
  wrong_password: [403, 'That is not your password.'],
  code_required: [401, 'Enter the code from your authenticator app, or a recovery code.'],
  wrong_code: [401, 'That code is wrong. Check the time on your phone, and try again.'],
  code_used: [401, 'That code was already used. Wait for the next one.'],
  two_factor_on: [409, 'Two-factor login is already on.'],
  two_factor_off: [409, 'Two-factor login is off.'],
  place_unknown: [400, '"{{place}}" is not a place that we know. Use codes such as DE or US-FL.'],
  second_factor_required: [403, 'Turn on two-factor login first, under Security in your account.'],
  link_expired: [400, 'This link has expired or was already used. Ask for a new one.'],
  mail_off: [503, 'This site cannot send mail at the moment. Contact its support.'],
});

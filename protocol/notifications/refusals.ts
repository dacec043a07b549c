import { defineRefusals } from '../refusal.ts';

export const notificationRefusals = defineRefusals({
  push_service_unknown: [400, 'This site does not send to the push service at {{host}}.'],
  push_keys_invalid: [400, 'The browser gave keys that cannot be used for push.'],
  sms_off: [503, 'This site does not send text messages.'],
  phone_invalid: [400, 'Give the number with its country code, such as +44 7700 900123.'],
  phone_code_wrong: [400, 'That code is wrong or has expired.'],
  phone_missing: [409, 'Add a telephone number first.'],
  unsubscribe_link_wrong: [400, 'This link is incomplete. Open it from the mail again.'],
});

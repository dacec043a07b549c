import { defineRefusals } from '../refusal.ts';

export const mailingRefusals = defineRefusals({
  mailing_link_wrong: [400, 'This link is not valid. Log in to choose your e-mails.'],
  mailing_needs_mail: [503, 'No mail server is set. Set FOOTLIGHT_SMTP_URL and restart.'],
  mailing_list_empty: [409, 'Nobody with a confirmed address has subscribed to this list.'],
});

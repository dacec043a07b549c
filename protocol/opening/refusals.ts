import { defineRefusals } from '../refusal.ts';

export const openingRefusals = defineRefusals({
  site_not_open: [403, 'This site has not opened yet. Please come back soon.'],
  setup_link_wrong: [400, 'This link is wrong or too old. Restart the server to get a new one.'],
  admin_exists: [409, 'This site already has an admin. Log in instead.'],
  opening_blocked: [409, 'A step is not done. Look at the list again.'],
  test_mail_failed: [502, 'The mail server did not take the test mail: {{cause}}'],
});

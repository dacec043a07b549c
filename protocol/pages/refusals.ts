import { defineRefusals } from '../refusal.ts';

export const pageRefusals = defineRefusals({
  page_address_missing: [400, 'Give the page an address.'],
  page_address_taken: [409, 'Another page already has that address.'],
  page_text_missing: [400, 'Write the text before you publish it.'],
  page_outline_unfinished: [400, 'Replace every [[note]] in the text before you publish it.'],
  page_outlet_missing: [400, 'Name the outlet and the day on which the article appeared.'],
  page_changed: [409, 'Someone else has changed this page. Copy your text, then open it again.'],
  page_is_record: [409, 'A legal text that was published is kept as a record. Unpublish it.'],
  ticket_not_found: [404, 'There is no such request. If you sent it while logged in, log in.'],
  ticket_email_missing: [400, 'Give an e-mail address, so that we can answer.'],
  ticket_closed: [409, 'This request is closed. Please send a new one.'],
  ticket_changed: [409, 'This request has moved on. Look at it again.'],
  too_many_tickets: [409, 'You already have {{most}} requests waiting. Add to one of those.'],
  support_chat_not_offered: [403, 'Chat is not available for your account. Send us a request.'],
  mailing_link_wrong: [400, 'This link is not valid. Log in to choose your e-mails.'],
  mailing_needs_mail: [503, 'No mail server is set. Set FOOTLIGHT_SMTP_URL and restart.'],
  mailing_list_empty: [409, 'Nobody with a confirmed address has subscribed to this list.'],
});

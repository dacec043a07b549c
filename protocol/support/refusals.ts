import { defineRefusals } from '../refusal.ts';

export const supportRefusals = defineRefusals({
  ticket_not_found: [404, 'There is no such request. If you sent it while logged in, log in.'],
  ticket_email_missing: [400, 'Give an e-mail address, so that we can answer.'],
  ticket_closed: [409, 'This request is closed. Please send a new one.'],
  ticket_full: [409, 'This request has grown too long. Please send a new one.'],
  too_many_tickets: [409, 'You already have {{most}} requests waiting. Add to one of those.'],
  support_chat_not_offered: [403, 'Chat is not available for your account. Send us a request.'],
});

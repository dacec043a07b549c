import { defineRefusals } from '../refusal.ts';
import { CHAT_LINE_LENGTH, SUBJECT_LENGTH } from './rules.ts';

export const roomRefusals = defineRefusals({
  chat_needs_login: [401, 'Sign up or log in to chat.'],
  chat_needs_tip: [403, 'Only members who have tipped in this room can chat.'],
  chat_needs_recent_tip: [403, 'Only members who tipped here in the last 24 hours can chat.'],
  chat_needs_tokens: [403, 'Only members who have tokens can chat in this room.'],
  chat_silenced: [403, 'You are silenced, and cannot chat here for now.'],
  chat_empty: [400, 'Type a message first.'],
  chat_too_long: [400, `A message has at most ${CHAT_LINE_LENGTH} characters.`],
  subject_too_long: [400, `A subject has at most ${SUBJECT_LENGTH} characters.`],
});

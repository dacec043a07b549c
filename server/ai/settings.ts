import * as z from 'zod/mini';
import { defineSettings, kinds } from '#server/platform/settings.ts';

export const aiSettings = defineSettings({
  url: {
    env: 'FOOTLIGHT_AI_URL',
    about:
      'The base of an OpenAI-compatible API, ending in /v1. Without it, AI personas are hidden.',
    schema: z.optional(kinds.url),
  },
  key: {
    env: 'FOOTLIGHT_AI_KEY',
    about: 'The bearer token for that API, if it needs one.',
    schema: kinds.optionalText,
  },
  chatModel: {
    env: 'FOOTLIGHT_AI_CHAT_MODEL',
    about: 'The model that writes replies. It is needed with FOOTLIGHT_AI_URL.',
    schema: kinds.optionalText,
  },
  imageModel: {
    env: 'FOOTLIGHT_AI_IMAGE_MODEL',
    about: 'The model that makes pictures. Without it, none are offered.',
    schema: kinds.optionalText,
  },
  moderationModel: {
    env: 'FOOTLIGHT_AI_MODERATION_MODEL',
    about: "A model with which the API's /moderations also screens each prompt and reply.",
    schema: kinds.optionalText,
  },
  messagePrice: {
    env: 'FOOTLIGHT_AI_MESSAGE_TOKENS',
    about: 'The price of one reply from an AI persona.',
    schema: kinds.integer(0, 10_000),
    default: '1',
  },
  imagePrice: {
    env: 'FOOTLIGHT_AI_IMAGE_TOKENS',
    about: 'The price of one picture from an AI persona.',
    schema: kinds.integer(0, 10_000),
    default: '20',
  },
  reminderMinutes: {
    env: 'FOOTLIGHT_AI_REMINDER_MINUTES',
    about: 'How often a conversation repeats that the persona is not human.',
    schema: kinds.integer(1, 180),
    default: '180',
  },
  crisisHelp: {
    env: 'FOOTLIGHT_AI_CRISIS_HELP',
    about: 'Where a member who speaks of self-harm to a persona is told to turn.',
    schema: kinds.text,
    default: 'In the US, call or text 988. Elsewhere, findahelpline.com lists free helplines.',
  },
});

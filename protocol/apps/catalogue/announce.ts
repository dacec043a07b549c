import * as z from 'zod/mini';
import { defineApp, listOf, whole } from '../app.ts';

const message = z.object({
  text: z.string().check(z.trim(), z.minLength(1, 'expected some text'), z.maxLength(300)),
});

export const announce = defineApp({
  id: 74,
  slug: 'announce',
  kind: 'module',
  settings: z.object({ minutes: whole(1, 120), messages: listOf(message, 1, 10) }),
  example: {
    minutes: 5,
    messages: [{ text: 'Be kind to each other.' }, { text: 'Follow me to hear when I am live.' }],
  },
  start: (_, nowMs) => ({ said: 0, atMs: nowMs }),
  dueAt: ({ minutes }, { atMs }) => atMs + minutes * 60_000,
  onDue: ({ messages }, { said }, nowMs) => ({
    state: { said: said + 1, atMs: nowMs },
    says: [messages[said % messages.length]?.text ?? ''],
  }),
  rows: () => [],
});

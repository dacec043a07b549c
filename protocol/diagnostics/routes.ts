import * as z from 'zod/mini';
import { pageNumber } from '../ledger/inputs.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

export const MAX_ENTRIES = 50;
export const MAX_LENGTH = 500;

const text = z.string().check(z.maxLength(MAX_LENGTH));

const logEntry = z.object({ level: z.enum(['log', 'info', 'warn', 'error']), text });
export type LogEntry = z.output<typeof logEntry>;

const storedEntry = z.object({
  id: z.number(),
  source: z.enum(['console', 'toast']),
  level: z.string(),
  text: z.string(),
  path: z.nullable(z.string()),
  created_at: timestamp,
});
export type StoredEntry = z.output<typeof storedEntry>;

const report = { method: 'POST', access: 'member', limit: 'log', response: ok } as const;

export const diagnosticRoutes = {
  console: route({
    ...report,
    path: '/log',
    summary: "Keeps a browser's console, for a user with remote logging or in a private.",
    body: z.object({ logs: z.array(logEntry).check(z.minLength(1), z.maxLength(MAX_ENTRIES)) }),
  }),
  toast: route({
    ...report,
    path: '/log/react-toast',
    summary: 'Keeps a toast that the caller was shown.',
    body: z.object({
      appearance: z.enum(['success', 'error', 'info', 'warning']),
      content: text,
      title: z.optional(text),
      url: text,
    }),
  }),
  list: route({
    method: 'GET',
    path: '/admin/client-logs',
    summary: "What one user's browsers reported, newest first. Each look is logged.",
    access: 'admin',
    limit: 'read',
    query: z.object({ username: z.string().check(z.maxLength(100)), page: pageNumber }),
    response: z.extend(ok, { entries: z.array(storedEntry), total: z.number() }),
  }),
};

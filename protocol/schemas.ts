import * as z from 'zod/mini';

/** The answer of a call that has nothing more to say. */
export const ok = z.object({ status: z.literal(1) });
export const OK = { status: 1 } as const;

/** The specification's on/off values. */
export const bit = z.literal([0, 1]);
export const toBit = (on: boolean): 0 | 1 => (on ? 1 : 0);

/** An instant, as ISO 8601 in UTC. */
export const timestamp = z.string();

/** A path parameter that names a user or a room. A name that nobody has is a 404, not a 400. */
export const usernameParams = z.object({ username: z.string().check(z.maxLength(100)) });

/** What the database cannot store: the null character and halves of surrogate pairs. */
const UNSTORABLE = /\0|\p{Surrogate}/u;

/** The path of the first string within parsed input that cannot be stored, if there is one. */
export function findUnstorableText(input: unknown): string | undefined {
  const pending: [value: unknown, path: string][] = [[input, '']];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, path] = next;
    if (typeof value === 'string' && UNSTORABLE.test(value)) return path;
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, child] of Object.entries(value)) {
      if (UNSTORABLE.test(key)) return path;
      pending.push([child, path || key]);
    }
  }
  return undefined;
}

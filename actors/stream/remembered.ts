import type * as z from 'zod/mini';

export interface Remembered<Value> {
  read: () => Value;
  write: (value: Value) => void;
}

/** A choice kept in this browser. Storage that is blocked or holds nonsense gives the fallback. */
export function remembered<Value>(
  name: string,
  schema: z.ZodMiniType<Value>,
  fallback: Value,
): Remembered<Value> {
  const key = `footlight.${name}`;
  return {
    read() {
      try {
        return schema.parse(JSON.parse(localStorage.getItem(key) ?? ''));
      } catch {
        return fallback;
      }
    },
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The choice still holds until the page closes.
      }
    },
  };
}

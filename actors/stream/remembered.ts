import * as z from 'zod/mini';
import { recall, remember } from '#actors/shell/storage.ts';

export interface Remembered<Value> {
  read: () => Value;
  write: (value: Value) => void;
}

/** A choice kept in this browser. Storage that holds nothing, or nonsense, gives the fallback. */
export function remembered<Value>(
  name: string,
  schema: z.ZodMiniType<Value>,
  fallback: Value,
): Remembered<Value> {
  return {
    read: () => z.safeParse(schema, recall(name)).data ?? fallback,
    write: (value) => remember(name, value),
  };
}
